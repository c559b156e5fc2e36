// What the phone remembers of a link: what it is for, its table's round, and the game on the screen.

/** @import {Store} from "../shared/store.js" */
/** @import {Link} from "../shared/types.js" */

/**
 * A table in the latest round.
 * @typedef {object} Seating
 * @property {string} round
 * @property {string[]} players
 * @property {string | null} game
 * @property {string | null} trouble Why its game does not count as it is.
 */

/**
 * @typedef {object} LinkUse
 * @property {string | null} shown The game on the screen.
 * @property {string[]} games All that it has shown.
 * @property {Seating | null} seating
 * @property {number} used When it was last used.
 */

/** @typedef {Link & LinkUse} KnownLink */

/**
 * @typedef {object} Table
 * @property {number} table
 * @property {{label: string}[]} players
 * @property {{id: string, head: string} | null} game
 * @property {string | null} trouble
 */

export class LinkMemory {
  /**
   * @param {Store} store
   * @param {string} name Tells this link from others on the phone.
   */
  constructor(store, name) {
    this.store = store;
    this.key = `link:${name}`;
  }

  /** @returns {KnownLink | null} */
  get known() {
    return this.store.get(this.key);
  }

  /** What all links to one table, or to one game, have in common. */
  get table() {
    const { tournament, place, game } = this.known ?? {};
    return tournament ? `${tournament}/${place}` : (game ?? "");
  }

  /** The record whose changes the page follows. */
  get path() {
    const { tournament, game } = this.known ?? {};
    return tournament ? `tournaments/${tournament}` : `games/${game}`;
  }

  /** Whether the table has a newer round than the game that is shown. */
  get isBehind() {
    const { seating, shown, tournament } = this.known ?? {};
    return Boolean(tournament && shown && shown !== seating?.game);
  }

  /** @param {Link} link */
  learn({ game, tournament, place, anonymous }) {
    const unused = { shown: null, games: [], seating: null };
    this.store.set(this.key, { game, tournament, place, anonymous, ...unused });
    this.show(game);
  }

  /**
   * Returns the table's game, if it has one. A game that is shown stays until the scribe leaves it:
   * the next round may be seated before its head is copied.
   * @param {{latest: {title: string, tables: Table[]} | null}} tournament
   */
  takeSeating({ latest }) {
    const table = latest?.tables.find((it) => it.table === this.known?.place);
    const seating = latest &&
      table && {
        round: latest.title,
        players: table.players.map((it) => it.label),
        game: table.game?.id ?? null,
        trouble: table.trouble,
      };
    this.remember({ seating: seating ?? null });
    if (!this.known?.shown) this.showLatest();
    return table?.game;
  }

  showLatest() {
    this.show(this.known?.seating?.game ?? null);
  }

  /** @param {string | null} game */
  show(game) {
    const games = [...new Set([...(this.known?.games ?? []), ...(game ? [game] : [])])];
    this.remember({ shown: game, games });
  }

  /** @param {Partial<KnownLink>} change */
  remember(change) {
    if (this.known) this.store.set(this.key, { ...this.known, ...change, used: Date.now() });
  }
}
