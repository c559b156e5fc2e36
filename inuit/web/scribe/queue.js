// What waits on the phone. Each write has a key of its own, so no tab overwrites another's.

/** @import {LineView} from "../shared/python.js" */
import { newId } from "../shared/writes.js";

/** @import {Store} from "../shared/store.js" */
/** @import {Write} from "./types.js" */

const KEY = "write:";

export class Queue {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * How the ids of this phone's writes begin, whichever tab makes them.
   * @returns {string}
   */
  get mark() {
    if (!this.store.get("mark")) this.store.set("mark", newId().slice(-10));
    return this.store.get("mark");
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
    this.put({ ...write, id: this.mark + newId(), order });
  }

  /** @param {Write} write */
  put(write) {
    this.store.set(KEY + write.id, write);
  }

  /**
   * @param {string} id
   * @param {Partial<Write>} change
   */
  update(id, change) {
    const write = this.get(id);
    if (write) this.put({ ...write, ...change });
  }

  /** @param {string} id */
  remove(id) {
    this.store.remove(KEY + id);
  }

  /**
   * Takes back an `add` or a `replace`. One that was sent and not refused may have been stored.
   * @param {Write} write
   */
  withdraw({ id, sent, refusal }) {
    if (sent && sent !== refusal?.head) this.update(id, { op: "retract", refusal: null });
    else this.remove(id);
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
 * The write that is to be sent now, if there is one.
 * @param {Write[]} writes Those of one game.
 */
export function nextToSend(writes) {
  // Until a retraction is answered, it is not known what the later writes will meet.
  const retraction = writes.find((it) => it.op === "retract" && !it.refusal);
  // A change of a saved line goes before new lines, which may be refused for the want of it.
  const change = writes.find((it) => it.op === "undo" || (it.op === "replace" && !it.refusal));
  const next = change?.op === "replace" ? change : writes.find((it) => it.op !== "replace");
  // New lines keep their order, so none passes one that was refused.
  return retraction ?? (next?.refusal ? undefined : next);
}
