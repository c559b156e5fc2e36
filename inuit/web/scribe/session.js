// The state of a scribe's page, and the work that keeps it in step with the service.

import { oneAtATime, Refusal } from "../shared/backend.js";
import { Connection } from "./connection.js";
import { Copies } from "./copies.js";
import { LinkMemory } from "./link.js";
import { isUnsaved, Queue } from "./queue.js";
import { Scribe } from "./scribe.js";
import { Sender } from "./sender.js";

/** @import {Backend} from "../shared/backend.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {LinkView} from "../shared/python.js" */

export class Session {
  /** The panel that is open in this tab. @type {{name: string, [detail: string]: any} | null} */
  panel = null;
  /** Why the service refuses to show the game. */
  trouble = "";
  /** @type {Scribe | null} */
  current = null;
  inTurn = oneAtATime();

  /**
   * @param {Backend} backend
   * @param {Store} store
   * @param {string} name Tells this link from others on the phone.
   * @param {() => void} onChange
   */
  constructor(backend, store, name, onChange) {
    this.connection = new Connection(backend);
    this.store = store;
    this.link = new LinkMemory(store, name);
    this.queue = new Queue(store);
    this.onChange = onChange;
  }

  get copies() {
    return new Copies(this.store, this.link.known?.anonymous ?? false);
  }

  get shown() {
    return this.link.known?.shown ?? null;
  }

  /** The state of the game that is shown, once the phone has its record. */
  get scribe() {
    const record = this.shown ? this.copies.get(this.shown, "record") : null;
    if (record?.id !== this.current?.game) this.current = record && new Scribe(this, record);
    return this.current;
  }

  /** All that waits for this table, in any round. */
  get writes() {
    const [table, shown] = [this.link.table, this.shown];
    return this.queue.all().filter((it) => it.table === table || it.game === shown);
  }

  get unsaved() {
    return this.writes.filter(isUnsaved);
  }

  /** Another game of this table in which something is tapped and not saved. */
  get leftBehind() {
    const begun = this.link.known?.games.filter((game) => this.copies.get(game, "draft")) ?? [];
    return [...this.unsaved.map((it) => it.game), ...begun].find((game) => game !== this.shown);
  }

  /**
   * Finds out what the link is for, unless the phone knows.
   * @param {string | null} asked The game that an organiser's address names.
   */
  async start(asked) {
    if (this.link.known) return this.link.remember({});
    /** @type {LinkView} */
    const link = await this.connection.get("me");
    const isOpen = !link.game && !link.tournament;
    const game = isOpen ? (await this.connection.get(`games/${asked}`)).id : link.game;
    this.link.learn({ ...link, game });
    // A link that replaces a revoked one goes on in the game that was left unfinished.
    const [waiting] = this.unsaved;
    if (waiting) this.link.show(waiting.game);
  }

  /**
   * Fetches the table's round and game. Returns the number of events in the followed record.
   * @param {{position?: {head: string}}} [news] With it, a game is fetched only if it has moved.
   */
  async load(news) {
    const { link, connection } = this;
    const tournament = link.known?.tournament && (await connection.get(link.path));
    const latest = tournament ? link.takeSeating(tournament) : news?.position;
    await this.sync(() => !news || latest?.head !== this.scribe?.record.head);
    return (tournament || this.scribe?.record)?.events ?? 0;
  }

  /** Sends what waits, and asks which holes to light for the line that is being tapped. */
  async work() {
    do {
      await this.sync();
      this.onChange();
    } while (await this.scribe?.ask());
  }

  /** Starts the game of the table's latest round. */
  async begin() {
    const { link, connection } = this;
    link.takeSeating(await connection.post(`${link.path}/tables/${link.known?.place}/game`, {}));
    await this.sync(() => true);
  }

  /**
   * Sends what waits, each write to its own game. A tab does this once at a time.
   * @param {() => boolean} [isStale] Whether to fetch the game that is shown even if nothing waits.
   */
  sync(isStale = () => false) {
    return this.inTurn(() => this.syncNow(isStale()));
  }

  /** @param {boolean} isStale */
  async syncNow(isStale) {
    const sender = new Sender(this.connection, this.queue, this.copies, this.onChange);
    for (const game of new Set([...this.writes.map((it) => it.game), this.shown])) {
      const isShown = game === this.shown;
      try {
        if (game) await sender.sync(game, isStale && isShown);
        if (game && isShown) await this.fetchBoard(game);
        if (isShown && isStale) this.trouble = "";
      } catch (error) {
        if (!(error instanceof Refusal) || error.code === "no-link") throw error;
        if (isShown) this.trouble = error.refused.problem;
      }
    }
  }

  /** @param {string} game */
  async fetchBoard(game) {
    const { names, header } = this.copies.get(game, "record") ?? {};
    const shows = JSON.stringify([game, names, header]);
    if (this.copies.get(game, "board")?.shows === shows) return;
    const html = await this.connection.get(`games/${game}/board`);
    this.copies.set(game, "board", { shows, html });
  }
}
