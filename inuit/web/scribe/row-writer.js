// Adds, changes and removes a game's rows, by putting the right writes into the queue.

import { saysTheSame } from "./lines.js";

/** @import {LineView} from "../shared/python.js" */
/** @import {Row} from "./overview.js" */
/** @import {Session} from "./session.js" */
/** @import {Write} from "./types.js" */

export class RowWriter {
  /**
   * @param {Session} session
   * @param {string} game
   */
  constructor({ queue, copies, link }, game) {
    this.queue = queue;
    this.copies = copies;
    this.game = game;
    this.table = link.table;
  }

  /**
   * @param {LineView} line
   * @param {boolean} [unlessOver]
   */
  add(line, unlessOver) {
    this.enqueue({ op: "add", line, unlessOver });
  }

  /**
   * Gives a row another line, whether it is saved or waits.
   * @param {Row} row
   * @param {LineView} line
   * @param {string} [reason]
   * @param {LineView} [seen] The saved line as the scribe saw it, if that was some time ago.
   */
  change({ id, line: was, entry, write }, line, reason, seen) {
    if (entry) {
      this.withdrawChanges(id);
      const replace = { target: id, line, was: seen ?? entry.line, reason };
      if (!saysTheSame(line, entry.line)) this.enqueue({ op: "replace", ...replace });
    } else if (write) this.queue.change(write, line);
    this.copies.set(this.game, "change", { was, now: line });
  }

  /** @param {Row} row The last one. */
  remove({ id, entry, write }) {
    if (entry) {
      this.withdrawChanges(id);
      this.enqueue({ op: "undo", target: id, line: entry.line });
    } else if (write) this.queue.withdraw(write);
  }

  /** @param {string} entry */
  withdrawChanges(entry) {
    for (const write of this.queue.of(this.game)) {
      if (write.op === "replace" && write.target === entry) this.queue.withdraw(write);
    }
  }

  /** @param {Omit<Write, "id" | "order" | "game" | "table">} write */
  enqueue(write) {
    this.queue.add({ ...write, game: this.game, table: this.table });
    this.copies.set(this.game, "change", null);
  }
}
