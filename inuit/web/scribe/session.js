// The state of a scribe's page, and the work that keeps it in step with the service.

import { oneAtATime, Refusal } from "../shared/backend.js";
import { Connection } from "./connection.js";
import { Copies } from "./copies.js";
import { LinkMemory } from "./link.js";
import { Queue } from "./queue.js";
import { Scribe } from "./scribe.js";
import { Sender } from "./sender.js";

/** @import {Backend} from "../shared/backend.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {ChangedView, FramesView, LineView, LinkView} from "../shared/python.js" */

export class Session {
  /**
   * The panel that is open in this tab, with the line that was `next` when it was opened.
   * @type {{name: string, next?: LineView, [detail: string]: any} | null}
   */
  panel = null;
  /** Why the service refuses to show the game. */
  trouble = "";
  /** @type {Scribe | null} */
  current = null;
  /** How many events the tournament had when its seating was fetched. */
  seatedAt = 0;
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

  /** Another game of this table in which something is tapped and not saved. */
  get leftBehind() {
    const begun = this.link.known?.games.filter((game) => this.copies.get(game, "draft")) ?? [];
    return [...this.writes.map((it) => it.game), ...begun].find((game) => game !== this.shown);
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
    const [waiting] = this.writes;
    if (waiting) this.link.show(waiting.game);
  }

  /**
   * A panel that leads on from another is about the same turn, whatever has been saved since.
   * @param {Session["panel"]} panel
   */
  open(panel) {
    this.panel = panel && { next: this.scribe?.next, ...panel };
  }

  /**
   * Fetches the table's round and game. Returns the number of events in the followed record.
   * @param {Partial<ChangedView & FramesView>} [news] With it, only what has moved is fetched.
   */
  async load(news) {
    const { link, connection } = this;
    // Whether a finished game counts can change with the game alone.
    const isSeatingOld = news?.events !== this.seatedAt || this.scribe?.overview.isDeclared;
    if (link.known?.tournament && isSeatingOld) {
      const tournament = await connection.get(link.path);
      link.takeSeating(tournament);
      this.seatedAt = tournament.events;
    }
    await this.sync(async (sender) => {
      const events = news?.position?.events ?? news?.games?.[sender.game];
      if (!events || events > (sender.record?.events ?? 0)) await sender.load(!news);
    });
    return this.seatedAt || (this.scribe?.record.events ?? 0);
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
    await this.sync();
  }

  /**
   * Sends what waits, each write to its own game. A tab does this once at a time.
   * @param {(sender: Sender) => Promise<void>} [renew] Is first done for the game that is shown.
   */
  sync(renew) {
    return this.inTurn(async () => {
      for (const game of new Set([...this.writes.map((it) => it.game), this.shown])) {
        if (game) await this.syncGame(game, game === this.shown ? renew : undefined);
      }
    });
  }

  /**
   * @param {string} game
   * @param {(sender: Sender) => Promise<void>} [renew]
   */
  async syncGame(game, renew) {
    const sender = new Sender(this.connection, this.queue, this.copies, game);
    try {
      await renew?.(sender);
      await sender.sendAll(this.onChange);
      if (game === this.shown) await this.fetchBoard(game);
      if (renew) this.trouble = "";
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "no-link") throw error;
      if (game === this.shown) this.trouble = error.refused.problem;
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
