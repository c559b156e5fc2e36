// Sends the queue, and keeps the phone's copy of the record in step with it. Any tab may do so.
//
// The record comes with the receipts of its writes, so a write leaves the queue in the moment in
// which the copy shows it.

import { Refusal, Unreachable } from "../shared/backend.js";
import { deliver } from "../shared/writes.js";
import { factsOf, isTurn, writeLine } from "./lines.js";
import { joined, newsBetween } from "./news.js";
import { nextToSend } from "./queue.js";

/** @import {Backend} from "../shared/backend.js" */
/** @import {EntriesView, ReceiptView} from "../shared/python.js" */
/** @import {Copies} from "./copies.js" */
/** @import {Queue} from "./queue.js" */
/** @import {Write} from "./types.js" */

export class Sender {
  /**
   * @param {Pick<Backend, "get" | "post">} backend
   * @param {Queue} queue
   * @param {Copies} copies
   * @param {string} game
   */
  constructor(backend, queue, copies, game) {
    this.backend = backend;
    this.queue = queue;
    this.copies = copies;
    this.game = game;
  }

  get record() {
    return this.copies.get(this.game, "record");
  }

  /**
   * Sends the writes until none is left or one is refused.
   * @param {() => void} onChange
   */
  async sendAll(onChange) {
    const next = () => nextToSend(this.queue.of(this.game));
    if (!this.record) await this.load();
    for (let write = next(); write; write = next()) {
      await this.send(write);
      onChange();
    }
  }

  /** @param {boolean} [isWhole] Only the whole record shows that a name was erased. */
  async load(isWhole) {
    const base = this.record;
    const since = base && !isWhole ? `?since=${base.head}` : "";
    this.take(await this.backend.get(`games/${this.game}/entries${since}`), base);
  }

  /** @param {Write} write */
  async send(write) {
    const { id, op, target, was, line, isForResult } = write;
    const { backend, queue, game } = this;
    // While it is on its way, the scribe may take it back, or another tab may see it through.
    const isWanted = () => queue.get(id)?.op === op;
    // A new line names its turn and player, which Python checks. A change rests on its entry.
    const isChange = op === "undo" || op === "replace";
    const facts = () => {
      const entries = this.record?.entries ?? [];
      if (isForResult && entries.some((it) => it.line.kind === "result")) return "declared";
      const entry = entries.slice(op === "undo" ? -1 : 0).find((it) => it.id === target);
      return isChange && entry && factsOf(entry.line);
    };
    let head = "";
    try {
      await deliver(id, isChange && factsOf(was ?? line), {
        facts,
        head: () => this.record?.head ?? "",
        load: () => this.load(),
        post: async (stamp) => {
          const base = this.record;
          if (!base) throw new Unreachable(); // Another tab has cleared the copy.
          if (!isWanted()) return;
          head = stamp.head;
          queue.update(id, { sent: head });
          const body = { ...bodyOf(write, base.names), ...stamp };
          this.take(await backend.post(`games/${game}/writes`, body), base);
        },
      });
      if (isWanted()) queue.remove(id); // It changed nothing, and so has no receipt.
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "no-link") throw error;
      if (error.code === "stale") head = this.record?.head ?? "";
      if (isWanted()) queue.update(id, { refusal: { ...error.refused, head } });
      await this.load();
    }
  }

  /**
   * @param {EntriesView} answer
   * @param {EntriesView | null} base The copy that it was asked with.
   */
  take(answer, base) {
    const { copies, queue, game, record: kept } = this;
    const entries = [...(base?.entries.slice(0, answer.known) ?? []), ...answer.entries];
    const isOvertaken = kept && kept.head !== base?.head && kept.events > answer.events;
    const [record, writes] = [isOvertaken ? kept : { ...answer, entries }, queue.of(game)];
    const news = kept && newsBetween(kept, record, writes, queue.mark);
    if (news) copies.set(game, "news", joined(copies.get(game, "news"), news));
    copies.set(game, "record", record);
    for (const write of writes) {
      const receipt = record.receipts.find((it) => it.write_id === write.id);
      if (receipt && write.op === "retract") this.reverse(write, receipt, record);
      else if (receipt || (write.refusal && isMet(write, record, writes))) queue.remove(write.id);
      // The record has changed, which may cure a refusal. But an undo must not strike long after.
      else if (write.refusal && write.refusal.head !== record.head && write.op !== "undo") {
        queue.update(write.id, { refusal: null });
      }
    }
  }

  /**
   * Turns a write that was taken back too late into the one that reverses it.
   * @param {Write} write
   * @param {ReceiptView} receipt
   * @param {EntriesView} record
   */
  reverse(write, { after, added }, { entries, events }) {
    const { id, target, was } = write;
    const entry = entries.find((it) => (target ? it.id === target : it.seq === after + 1));
    // The entry has the line as Python spells it, unless someone has changed it since.
    const line = entry && events === after + added ? entry.line : write.line;
    /** @type {Partial<Write>} */
    const reverse = was
      ? { op: "replace", line: was, was: line, reason: "undo" }
      : { op: "undo", target: entry?.id, line };
    // Every tab that does this gives it the same id.
    if (entry) this.queue.put({ ...write, ...reverse, id: `${id}-`, sent: null, refusal: null });
    this.queue.remove(id);
  }
}

/**
 * Whether the record says already what a refused write wants, as when another phone has recorded
 * the same, or the organiser has taken in the scribe's sheet.
 * @param {Write} write
 * @param {EntriesView} record
 * @param {Write[]} writes
 * @returns {boolean}
 */
function isMet({ op, line, target, refusal, isForResult }, record, writes) {
  const entries = record.entries.filter((it) =>
    op === "undo" ? it.id === target : !it.unfinished,
  );
  const has = (/** @type {Write["line"]} */ wanted) =>
    entries.some((it) => it.line.turn === wanted.turn && factsOf(it.line) === factsOf(wanted));
  if (isForResult && ["stale", "already-over"].includes(refusal?.code ?? "")) return true;
  if (op === "undo") return !entries.length || writes.some((it) => it.op === "add" && has(it.line));
  return op === "retract" || has(line);
}

/**
 * @param {Pick<Write, "line" | "target" | "was" | "reason"> & {op: string}} write
 * @param {string[]} names
 */
export function bodyOf({ op, line, target, was, reason }, names) {
  return {
    op,
    line: writeLine(line, names),
    turn: line.turn,
    seat: isTurn(line) ? line.seat : null,
    target: target?.split(".").map(Number),
    reason,
    keep_notes: !was?.note,
  };
}
