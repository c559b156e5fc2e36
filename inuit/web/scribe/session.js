// The state of a scribe's page: its link, the game that it shows, and its connection.

import { Refusal, Unreachable } from "../shared/backend.js";
import { Copies } from "./copies.js";
import { isUnsaved, Queue } from "./queue.js";
import { Scribe } from "./scribe.js";
import { Sender } from "./sender.js";

/** @import {Backend} from "../shared/backend.js" */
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
 * What the phone remembers of a link.
 * @typedef {object} Whereabouts
 * @property {string | null} shown The game on the screen.
 * @property {string[]} games All that it has shown.
 * @property {Seating | null} seating
 * @property {number} used
 * @typedef {Link & Whereabouts} Visit
 */

export class Session {
  /** The panel that is open in this tab. @type {{name: string, [detail: string]: any} | null} */
  panel = null;
  /** @type {Unreachable | null} */
  failure = null;
  /** Why the service refuses to show a game. */
  trouble = "";
  /** @type {Scribe | null} */
  current = null;
  /** @type {Promise<unknown>} */
  sending = Promise.resolve();

  /**
   * @param {Backend} backend
   * @param {Store} store
   * @param {string} name Tells this link from others on the phone.
   * @param {() => void} onChange
   */
  constructor(backend, store, name, onChange) {
    this.backend = backend;
    this.store = store;
    this.key = `link:${name}`;
    this.onChange = onChange;
    this.queue = new Queue(store);
  }

  /** @returns {Visit | null} */
  get visit() {
    return this.store.get(this.key);
  }

  get copies() {
    return new Copies(this.store, this.visit?.anonymous ?? false);
  }

  /** What all links to one table, or to one game, have in common. */
  get table() {
    const { tournament, place, game } = this.visit ?? {};
    return tournament ? `${tournament}/${place}` : (game ?? "");
  }

  /** The record whose changes the page follows. */
  get path() {
    const { tournament, game } = this.visit ?? {};
    return tournament ? `tournaments/${tournament}` : `games/${game}`;
  }

  get scribe() {
    const shown = this.visit?.shown;
    const record = shown ? this.copies.get(shown, "record") : null;
    if (record?.id !== this.current?.game) this.current = record && new Scribe(this, record);
    return this.current;
  }

  /** All that waits for this table, in any round. */
  get writes() {
    const [table, shown] = [this.table, this.visit?.shown];
    return this.queue.all().filter((it) => it.table === table || it.game === shown);
  }

  get unsaved() {
    return this.writes.filter(isUnsaved);
  }

  /** Whether the table has a newer round than the game that is shown. */
  get isBehind() {
    const { seating, shown, tournament } = this.visit ?? {};
    return Boolean(tournament && shown && shown !== seating?.game);
  }

  /**
   * Finds out what the link is for, unless the phone knows.
   * @param {string | null} asked The game that an organiser's address names.
   */
  async start(asked) {
    if (this.visit) return this.remember({});
    /** @type {Link} */
    const { game: own, tournament, place, anonymous } = await this.get("me");
    const game = own ?? (tournament ? null : (await this.get(`games/${asked}`)).id);
    const link = { game, tournament, place, anonymous };
    this.store.set(this.key, { ...link, shown: null, games: [], seating: null, used: Date.now() });
    this.show(game);
  }

  /**
   * Takes in the present. Returns the number of events in the record that is followed.
   * @param {{position?: {head: string}}} [news] With it, a game is fetched only if it has moved.
   */
  async load(news) {
    const tournament = this.visit?.tournament && (await this.get(this.path));
    const latest = tournament ? this.takeSeating(tournament) : news?.position;
    await this.sync(() => !news || latest?.head !== this.scribe?.record.head);
    return (tournament || this.scribe?.record)?.events ?? 0;
  }

  /** Sends what waits, and fetches the lights for what is being tapped. */
  async work() {
    do {
      await this.sync();
      this.onChange();
    } while (await this.scribe?.ask());
  }

  /** Starts the game of the table's latest round. */
  async begin() {
    this.takeSeating(await this.post(`${this.path}/tables/${this.visit?.place}/game`, {}));
    await this.sync(() => true);
  }

  /**
   * Sends what waits, each write to its own game. A tab does this once at a time.
   * @param {() => boolean} [isStale] Whether to fetch the game that is shown even if nothing waits.
   */
  sync(isStale = () => false) {
    const sent = this.sending.then(() => this.syncNow(isStale()));
    this.sending = sent.catch(() => {});
    return sent;
  }

  /** @param {boolean} isStale */
  async syncNow(isStale) {
    const sender = new Sender(this, this.queue, this.copies, this.onChange);
    const games = new Set([...this.writes.map((it) => it.game), this.visit?.shown]);
    for (const game of games) {
      const isShown = game === this.visit?.shown;
      try {
        if (game) await sender.sync(game, isStale && isShown);
        if (game && isShown) await this.fetchBoard(game);
        if (isShown && isStale) this.trouble = "";
      } catch (error) {
        if (!(error instanceof Refusal) || error.code === "no-link") throw error;
        if (isShown) this.trouble = error.refused.problem;
      }
    }
    if (this.moveOnIfDone()) await this.syncNow(true);
  }

  /** @param {string} game */
  async fetchBoard(game) {
    const { names, header } = this.copies.get(game, "record") ?? {};
    const shows = JSON.stringify([game, names, header]);
    if (this.copies.get(game, "board")?.shows === shows) return;
    this.copies.set(game, "board", { shows, html: await this.get(`games/${game}/board`) });
  }

  /**
   * Returns the position of the table's game, if it has one.
   * @param {{latest: {title: string, tables: any[]} | null}} tournament
   */
  takeSeating({ latest }) {
    const table = latest?.tables.find((it) => it.table === this.visit?.place);
    const seating = table && {
      round: latest?.title,
      players: table.players.map((/** @type {{label: string}} */ it) => it.label),
      game: table.game?.id ?? null,
      trouble: table.trouble,
    };
    this.remember({ seating: seating ?? null });
    if (!this.visit?.shown) this.show(seating?.game ?? null);
    return table?.game;
  }

  /** A game in which anything is left to do stays until the scribe leaves it. */
  moveOnIfDone() {
    const { scribe } = this;
    const isDone =
      scribe?.outlook.isDeclared &&
      !scribe.writes.some(isUnsaved) &&
      !(scribe.hasBegun || scribe.editor || scribe.record.disputed.length || this.panel);
    if (!(isDone && this.isBehind)) return false;
    this.moveOn();
    return true;
  }

  moveOn() {
    this.show(this.visit?.seating?.game ?? null);
  }

  /** @param {string | null} game */
  show(game) {
    const games = [...new Set([...(this.visit?.games ?? []), ...(game ? [game] : [])])];
    this.remember({ shown: game, games });
  }

  /** @param {Partial<Visit>} change */
  remember(change) {
    if (this.visit) this.store.set(this.key, { ...this.visit, ...change, used: Date.now() });
  }

  /** @param {string} path */
  get(path) {
    return this.noted(this.backend.get(path));
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  post(path, body) {
    return this.noted(this.backend.post(path, body));
  }

  /**
   * Notes whether the service could be reached.
   * @param {Promise<any>} answer
   */
  async noted(answer) {
    try {
      const content = await answer;
      this.failure = null;
      return content;
    } catch (error) {
      this.failure = error instanceof Unreachable ? error : null;
      throw error;
    }
  }
}
