// Adds, changes and removes a game's rows, by putting the right writes into the queue.

import { saysTheSame } from "./lines.js";

/** @import {LineView, SheetEntryView} from "../shared/python.js" */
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
   * @param {Pick<Write, "isForResult" | "isTrusted">} [marks]
   */
  add(line, marks) {
    this.enqueue({ op: "add", line, ...marks });
  }

  /**
   * Gives a row another line, whether it is saved or waits.
   * @param {Row} row
   * @param {LineView} line
   * @param {string} [reason]
   * @param {LineView} [seen] The row as the scribe saw it, if that was some time ago.
   */
  change({ id, line: shown, entry, write }, line, reason, seen = shown) {
    if (entry) {
      const saved = this.withdrawChanges(entry);
      const was = saysTheSame(seen, shown) ? saved : seen;
      if (!saysTheSame(line, entry.line))
        this.enqueue({ op: "replace", target: id, line, was, reason });
    } else if (write) this.queue.change(write, line);
    this.copies.set(this.game, "change", { was: shown, now: line });
  }

  /**
   * @param {Row} row The last one.
   * @param {boolean} [isForResult]
   */
  remove({ id, entry, write }, isForResult) {
    if (entry)
      this.enqueue({ op: "undo", target: id, line: this.withdrawChanges(entry), isForResult });
    else if (write) this.queue.withdraw(write);
  }

  /**
   * Takes back the waiting changes of an entry, and returns the saved line that they were made for.
   * @param {SheetEntryView} entry
   */
  withdrawChanges({ id, line }) {
    const changes = this.queue
      .of(this.game)
      .filter((it) => it.op === "replace" && it.target === id);
    for (const write of changes) this.queue.withdraw(write);
    return changes[0]?.was ?? line;
  }

  /** @param {Omit<Write, "id" | "order" | "game" | "table">} write */
  enqueue(write) {
    this.queue.add({ ...write, game: this.game, table: this.table });
    this.copies.set(this.game, "change", null);
  }
}
