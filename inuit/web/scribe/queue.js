// What waits on the phone. Each write has a key of its own, so no tab overwrites another's.

/** @import {LineView} from "../shared/python.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {Write} from "./types.js" */

const KEY = "write:";

export class Queue {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * The writes for all games, in the order in which they were made.
   * @returns {Write[]}
   */
  all() {
    const writes = this.store.keys(KEY).flatMap((key) => this.store.get(key) ?? []);
    return writes.sort((one, other) => one.order - other.order || (one.id < other.id ? -1 : 1));
  }

  /** @param {string} game */
  of(game) {
    return this.all().filter((write) => write.game === game);
  }

  /**
   * A write as it is now. After any wait, another tab may have changed or removed it.
   * @param {string} id
   * @returns {Write | null}
   */
  get(id) {
    return this.store.get(KEY + id);
  }

  /**
   * @param {Omit<Write, "id" | "order">} write
   * @param {Write} [before] The one that it goes before; by default it goes last.
   */
  add(write, before) {
    const orders = this.all().map((it) => it.order);
    const order = before
      ? (Math.max(0, ...orders.filter((it) => it < before.order)) + before.order) / 2
      : Math.max(0, ...orders) + 1;
    const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
    this.store.set(KEY + id, { ...write, id, order });
  }

  /**
   * @param {string} id
   * @param {Partial<Write>} change
   */
  update(id, change) {
    const write = this.get(id);
    if (write) this.store.set(KEY + id, { ...write, ...change });
  }

  /** @param {string} id */
  remove(id) {
    this.store.remove(KEY + id);
  }

  /**
   * Takes back an `add` or a `replace`. One that was sent may have been stored.
   * @param {Write} write
   */
  withdraw(write) {
    if (write.sent) this.update(write.id, { op: "retract" });
    else this.remove(write.id);
  }

  /**
   * Puts another line in the place of one that is to be added.
   * @param {Write} write
   * @param {LineView} line
   */
  change(write, line) {
    const next = this.all().find((it) => it.order > write.order);
    this.add({ game: write.game, table: write.table, op: "add", line }, next);
    this.withdraw(write);
  }
}

/**
 * Every write is unsaved, except a retracted one that the record was seen not to hold.
 * @param {Write} write
 */
export function isUnsaved(write) {
  return write.op !== "retract" || write.absentAt === undefined;
}

/**
 * The write that is to be sent now, if there is one.
 * @param {Write[]} writes Those of one game.
 */
export function nextToSend(writes) {
  const wanted = writes.filter((it) => it.op !== "retract");
  const unanswered = wanted.find((it) => it.sent);
  // A change of a saved line goes before new lines, which may be refused for the want of it.
  const change = wanted.find((it) => it.op === "undo" || (it.op === "replace" && !it.refusal));
  const next = change?.op === "replace" ? change : wanted.find((it) => it.op !== "replace");
  // New lines keep their order, so none passes one that was refused.
  return unanswered ?? (next?.refusal ? undefined : next);
}
