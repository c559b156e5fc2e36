// What the phone remembers of a link: what it is for, its table's round, and the game on the screen.

import { playersAt } from "../shared/tournament.js";

/** @import {Store} from "../shared/store.js" */
/** @import {LinkView, TournamentView} from "../shared/python.js" */

/**
 * A table in the latest round.
 * @typedef {object} Seating
 * @property {number} number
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
 * @property {string} [setAside] The last game that the organiser took from the table.
 * @property {number} used When it was last used.
 */

/** @typedef {LinkView & LinkUse} KnownLink */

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

  /** @param {LinkView} link */
  learn({ game, tournament, place, anonymous }) {
    const unused = { shown: null, games: [], seating: null };
    this.store.set(this.key, { game, tournament, place, anonymous, ...unused });
    this.show(game);
  }

  /**
   * A game that is shown stays until the scribe leaves it: the next round may be seated before its
   * head is copied.
   * @param {TournamentView} tournament
   */
  takeSeating({ latest }) {
    const table = latest?.tables.find((it) => it.table === this.known?.place);
    const seating = latest &&
      table && {
        number: latest.round,
        round: latest.title,
        players: playersAt(table).map((it) => it.label),
        game: table.game?.id ?? null,
        trouble: table.trouble,
      };
    const was = this.known?.seating;
    const isTaken = was?.game && was.game !== seating?.game && (latest?.round ?? 0) <= was.number;
    if (isTaken) this.remember({ setAside: was.game ?? undefined });
    this.remember({ seating: seating ?? null });
    if (!this.known?.shown) this.showLatest();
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
