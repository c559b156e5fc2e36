// Sends the queue, and keeps the phone's copy of the record in step with it.
//
// Three things keep a turn from being lost, doubled or moved, with any number of tabs sending:
// - A write is sent at one head until the service answers. The same write at the same head is a
//   retry, and adds nothing.
// - A line names its turn and player, so at a newer head it is either still due or refused.
// - The copy is not renewed while a write is unanswered. It might show that write a second time.

import { Refusal } from "../shared/backend.js";
import { _ } from "../shared/words.js";
import { isTurn, saysTheSame, writeLine } from "./lines.js";
import { isUnsaved, nextToSend } from "./queue.js";

/** @import {EntriesView, LineView, SheetEntryView} from "../shared/python.js" */
/** @import {Backend} from "../shared/backend.js" */
/** @import {Copies} from "./copies.js" */
/** @import {Queue} from "./queue.js" */
/** @import {Write} from "./types.js" */

/** The service gives up on a request's body after half of this. */
const LONGEST_JOURNEY = 60_000;

export class Sender {
  /**
   * @param {Pick<Backend, "get" | "post">} backend
   * @param {Queue} queue
   * @param {Copies} copies
   * @param {() => void} onChange
   */
  constructor(backend, queue, copies, onChange) {
    this.backend = backend;
    this.queue = queue;
    this.copies = copies;
    this.onChange = onChange;
  }

  /**
   * Sends a game's writes until none is left or one is refused.
   * @param {string} game
   * @param {boolean} isStale Whether the record is to be fetched even if nothing waits.
   */
  async sync(game, isStale) {
    for (let mustFetch = isStale; ; this.onChange()) {
      const [record, writes] = [this.copies.get(game, "record"), this.queue.of(game)];
      const next = nextToSend(writes);
      if (record && next) mustFetch = !(await this.send(next, record));
      else if (mustFetch || !record || writes.some((it) => it.op === "retract" && isUnsaved(it))) {
        mustFetch = !(await this.fetch(game));
      } else return;
    }
  }

  /**
   * Returns whether the copy is up to date afterwards.
   * @param {Write} write
   * @param {EntriesView} record
   */
  async send(write, record) {
    if (!write.sent && write.target && !this.mayChange(write, record)) return true;
    const sent = write.sent ?? { head: record.head, events: record.events };
    this.queue.update(write.id, { sent });
    const answer = await this.post(write, record, sent.head);
    if (answer instanceof Refusal) {
      const now = this.queue.get(write.id);
      const refusal = answer.code === "head-moved" ? null : { ...answer.refused, head: sent.head };
      if (now?.op === "retract") this.queue.remove(write.id);
      else if (now?.op === write.op && now.sent?.head === sent.head) {
        this.queue.update(write.id, { sent: null, refusal });
      }
      return this.fetch(write.game);
    }
    // That head is taken now, so nothing that was sent to it earlier can still arrive.
    for (const it of this.queue.of(write.game)) {
      if (it.id === write.id || it.sent?.head !== sent.head || answer.head === sent.head) continue;
      if (it.op !== "retract") this.queue.update(it.id, { sent: null });
      else if (it.order < write.order) this.queue.remove(it.id);
    }
    return this.fetch(write.game, { ...write, sent });
  }

  /**
   * Whether the entry that a write changes is as the scribe saw it. If not, the write is dropped
   * where the record says already what she wants, and is refused otherwise.
   * @param {Write} write
   * @param {EntriesView} record
   */
  mayChange(write, record) {
    const { entries, head } = record;
    const entry = entries.find((it) => it.id === write.target);
    const isUndo = write.op === "undo";
    const isInReach = entry && (!isUndo || entry === entries[entries.length - 1]);
    if (isInReach && saysTheSame(entry.line, write.was ?? write.line)) return true;
    const wanted = isUndo ? this.queue.of(write.game).filter((it) => it.op === "add") : [write];
    const isMet = entry ? wanted.some((it) => isRecorded(it, { entries: [entry] })) : isUndo;
    const problem = _("Someone else has changed the record since.");
    const refusal = { code: "target-changed", problem, may_stand: false, turn: null, head };
    if (isMet) this.queue.remove(write.id);
    else this.queue.update(write.id, { refusal });
    return false;
  }

  /**
   * Takes in the record, and in the same moment drops a write that it now holds.
   * Returns false if that must wait until another write is settled.
   * @param {string} game
   * @param {Write} [stored]
   */
  async fetch(game, stored) {
    const [before, asked] = [this.copies.get(game, "record"), this.queue.of(game)];
    /** @type {EntriesView} */
    const record = await this.backend.get(`games/${game}/entries`);
    const arrived = await this.findRetracted(record);
    const now = stored && this.queue.get(stored.id);
    // Meanwhile it may have been retracted, and even have been turned into its reverse.
    const isDone = now && now.op === stored.op && now.sent?.head === stored.sent?.head;
    const isUnsettled = (/** @type {Write} */ it) =>
      it.op === "retract" ? mayHold(record, it) && !arrived.has(it.id) : it.sent;
    const others = this.queue.of(game).filter((it) => !(isDone && it.id === now.id));
    const kept = this.copies.get(game, "record");
    // Tabs see each other's changes late, so one may have put back a write that the copy holds.
    if (isDone && kept && mayHold(kept, now)) this.queue.remove(now.id);
    if (kept && others.some(isUnsettled)) return false;
    const isOutdated = kept && kept.head !== before?.head && kept.events > record.events;
    if (!isOutdated) this.copies.set(game, "record", record);
    if (isDone) this.queue.remove(now.id);
    for (const write of others) this.settle(write, record, arrived, asked);
    return true;
  }

  /**
   * For each retracted line that the record may hold, the entry that it became; else null.
   * @param {EntriesView} record
   */
  async findRetracted(record) {
    /** @type {Map<string, SheetEntryView | null>} */
    const arrived = new Map();
    for (const write of this.queue.of(record.id)) {
      if (write.op !== "retract" || !write.sent || !mayHold(record, write)) continue;
      const { head, events } = write.sent;
      // The record has gone past that head, so this stores nothing. It succeeds only as a retry.
      const answer = await this.post(write, record, head);
      const isOwn = !(answer instanceof Refusal) && answer.head !== head;
      const entry = record.entries.find((it) =>
        write.target ? it.id === write.target : it.seq === events + 1,
      );
      arrived.set(write.id, isOwn && entry ? entry : null);
    }
    return arrived;
  }

  /**
   * Brings a waiting write into line with a record that has just come.
   * @param {Write} write
   * @param {EntriesView} record
   * @param {Map<string, SheetEntryView | null>} arrived
   * @param {Write[]} asked The queue as it was when the record was asked for.
   */
  settle(write, record, arrived, asked) {
    const { id, op, refusal, was, absentAt } = write;
    const entry = arrived.get(id);
    if (op !== "retract") {
      if (refusal && isRecorded(write, record)) this.queue.remove(id);
      else if (refusal && refusal.head !== record.head) this.queue.update(id, { refusal: null });
    } else if (entry) {
      /** @type {Partial<Write>} */
      const reverse = was
        ? { op: "replace", line: was, was: entry.line, reason: "undo" }
        : { op: "undo", target: entry.id, line: entry.line };
      this.queue.update(id, { ...reverse, sent: null });
    } else if (entry === null) this.queue.remove(id);
    else if (asked.some((it) => it.id === id && it.sent)) {
      if (absentAt === undefined) this.queue.update(id, { absentAt: Date.now() });
      else if (Date.now() - absentAt > LONGEST_JOURNEY) this.queue.remove(id);
    }
  }

  /**
   * The position that a write leads to, or its refusal.
   * @param {Write} write
   * @param {EntriesView} record
   * @param {string} head
   * @returns {Promise<{head: string} | Refusal>}
   */
  async post(write, record, head) {
    const [route, body] = requestFor(write, record);
    try {
      return await this.backend.post(`games/${write.game}/${route}`, { head, ...body });
    } catch (error) {
      if (error instanceof Refusal && error.code !== "no-link") return error;
      throw error;
    }
  }
}

/**
 * Whether someone else has recorded the same, as from a sheet that the scribe saved.
 * @param {Write} write
 * @param {Pick<EntriesView, "entries">} record
 */
function isRecorded({ op, line }, { entries }) {
  const isSame = (/** @type {LineView} */ it) =>
    it.turn === line.turn && it.seat === line.seat && saysTheSame(it, line);
  return op !== "undo" && entries.some((entry) => !entry.unfinished && isSame(entry.line));
}

/**
 * @param {EntriesView} record
 * @param {Write} write
 */
function mayHold(record, write) {
  return record.events > (write.sent?.events ?? record.events);
}

/**
 * @param {Pick<Write, "op" | "line" | "target" | "was" | "reason">} write
 * @param {EntriesView} record
 * @returns {[route: string, body: object]}
 */
export function requestFor({ op, line, target, was, reason }, record) {
  const text = writeLine(line, record.names);
  if (op === "undo") return ["undo", {}];
  if (target) {
    const { turn } = record.entries.find((entry) => entry.id === target)?.line ?? line;
    return ["corrections", { turn, line: text, reason, keep_notes: !was?.note }];
  }
  return ["turns", { line: text, turn: line.turn, seat: isTurn(line) ? line.seat : null }];
}
