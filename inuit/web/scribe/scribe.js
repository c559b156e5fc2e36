// The state of recording one game, and all that the scribe can do to it.
//
// What must outlast a reload, or be the same in every tab, is read from the store each time.

import { Refusal } from "../shared/backend.js";
import { newId } from "../shared/writes.js";
import * as drafts from "./draft.js";
import { isSameTurn, isTurn, newLine, saysTheSame, writeLine } from "./lines.js";
import { afterTap, offerOf } from "./offer.js";
import { overviewOf, sheetOf } from "./overview.js";
import { RowWriter } from "./row-writer.js";
import { bodyOf } from "./sender.js";
import { sketchOf } from "./sketch.js";

/** @import {Session} from "./session.js" */
/** @import {ActionView, EntriesView, FaceView, LineView} from "../shared/python.js" */
/** @import {Draft, Verdict, Write} from "./types.js" */

export class Scribe {
  /** Python's last answer about a draft. @type {{question: string, verdict: Verdict} | null} */
  answer = null;
  /** The `question` after this tab's last tap. Only the tab that tapped ends a turn by itself. */
  tapped = /** @type {string | null} */ (null);

  /**
   * @param {Session} session
   * @param {EntriesView} record
   */
  constructor(session, record) {
    this.session = session;
    this.queue = session.queue;
    this.copies = session.copies;
    this.game = record.id;
    this.first = record;
    this.writer = new RowWriter(session, record.id);
  }

  /** Another tab may have cleared the phone's copy, which is then fetched again. */
  get record() {
    return this.copies.get(this.game, "record") ?? this.first;
  }

  get writes() {
    return this.queue.of(this.game);
  }

  get overview() {
    return overviewOf(this.record, this.writes);
  }

  /** The start or turn that is next. An open panel stays with the one that it was opened for. */
  get next() {
    return this.session.panel?.next ?? this.overview.next;
  }

  get counted() {
    return this.copies.get(this.game, "counted") ?? [];
  }

  set counted(tubs) {
    this.copies.set(this.game, "counted", tubs);
  }

  get news() {
    return this.copies.get(this.game, "news");
  }

  /** After someone else has written a line, the turn that she has in mind may not be the next. */
  get isWatching() {
    return Boolean(this.news?.line) && !this.hasBegun && !this.editor;
  }

  get editor() {
    return this.copies.get(this.game, "editor");
  }

  /** Whether any of the next line has been tapped. */
  get hasBegun() {
    return this.copies.get(this.game, "draft") !== null;
  }

  /** Whether any tap is neither saved nor in the queue. */
  get isUnfinished() {
    const { editor, row } = this;
    return this.hasBegun || (editor !== null && !(row && saysTheSame(row.line, editor.line)));
  }

  /** The line that taps go to. Once begun, it keeps its turn and player whatever else is saved. */
  get draft() {
    const begun = this.editor ?? this.copies.get(this.game, "draft");
    return begun ?? drafts.newDraft(this.next);
  }

  get sheet() {
    return sheetOf(this.record, this.writes, this.copies.get(this.game, "draft")?.line);
  }

  /** The row that is open for changes. One that waited may have been saved meanwhile. */
  get row() {
    const { editor } = this;
    if (!editor?.row) return undefined;
    const [{ rows }, { row: id, line, seen }] = [this.overview, editor];
    const alike = rows.filter((row) => isSameTurn(row.line, line));
    return (
      rows.find((row) => row.id === id) ??
      alike.find((row) => seen && saysTheSame(row.line, seen)) ??
      // A change of a saved line that she has not seen is refused. One that waits has no such guard.
      alike.find((row) => row.entry)
    );
  }

  /** Whether the result is saved and agrees with the record, and nothing else is left to do. */
  get isComplete() {
    const isLeftOver = this.hasBegun || this.editor || this.writes.length;
    return this.overview.isDeclared && !isLeftOver && !this.record.disputed.length;
  }

  get step() {
    const { line } = this.draft;
    if (!isTurn(line) && !["start", "sighting"].includes(line.kind)) return "look";
    const { isOver, isDeclared } = this.overview;
    if ((isOver || isDeclared) && !this.editor && !this.hasBegun) return "over";
    if (this.isWatching) return "watch";
    return drafts.stepOf(this.draft, this.record);
  }

  /** Whether the draft cannot be judged yet, as the record lacks something before it. */
  get isAhead() {
    const { row, writes, record, draft } = this;
    const own = row?.entry ? 0 : (row?.write?.order ?? Number.POSITIVE_INFINITY);
    const comesFirst = (/** @type {Write} */ { op, order, target, refusal }) =>
      op === "add" ? order < own : op !== "retract" && !refusal && target !== row?.id;
    const { due } = record.entries[record.entries.length - 1];
    return draft.line.turn > due || writes.some(comesFirst);
  }

  /** What to ask Python about the draft, with the head that the answer is good for; or null. */
  get question() {
    const { draft, record, step } = this;
    if (this.isAhead || draft.line.kind === "sighting" || !["holes", "catch"].includes(step)) {
      return null;
    }
    const line = writeLine(drafts.lineSoFar(draft), record.names);
    return `${record.head} ${new URLSearchParams({ line, turn: String(draft.line.turn) })}`;
  }

  get verdict() {
    return this.answer && this.answer.question === this.question ? this.answer.verdict : null;
  }

  /** The board with the draft on it. For a row that is open, it is the board of that moment. */
  get sketch() {
    const { record, overview, row, draft, step } = this;
    const at = row ? overview.rows.findIndex((it) => it.id === row.id) : overview.rows.length;
    return sketchOf(record, overview.rows.slice(0, at), step === "over" ? undefined : draft.line);
  }

  get offer() {
    return offerOf(this.draft, this.record, this.verdict);
  }

  /** Whether the draft has all that a line needs. Whether that is legal is another matter. */
  get mayFinish() {
    const { draft, step, row } = this;
    const { kind, actions, tubs } = draft.line;
    const isUnchanged = row && saysTheSame(row.line, draft.line);
    if (["look", "over", "watch"].includes(step) || isUnchanged) return false;
    if (kind === "start") return actions.length === this.record.names.length;
    if (kind === "sighting") return actions.length > 0 || tubs.some(Boolean);
    return kind !== "turn" || (step === "holes" && !drafts.lacksCatch(draft));
  }

  /**
   * Fetches the verdict on the draft. A turn to which nothing can be added then ends by itself.
   * Returns whether it did.
   */
  async ask() {
    const { question } = this;
    if (question === null || this.verdict) return false;
    const path = `games/${this.game}/legal?${question.split(" ")[1]}`;
    const verdict = await this.session.connection.get(path).catch((error) => {
      if (!(error instanceof Refusal) || error.code === "no-link") throw error;
      const { problem, repairs } = error.refused;
      return { actions: {}, steps: [], broken: problem, repairs, isImpossible: true };
    });
    if (question !== this.question) return false;
    this.answer = { question, verdict };
    const { isHeld, line } = this.draft;
    // A roll that allows nothing is often a mistapped die, so that waits for Done too.
    const isPlain = line.actions.length > 0 && !line.ruling;
    const mayEnd = isPlain && !(this.editor || isHeld || this.session.panel);
    const ends = mayEnd && question === this.tapped && this.offer.isComplete && this.mayFinish;
    if (ends) this.finish();
    return ends;
  }

  /**
   * @param {"white" | "blue"} die
   * @param {FaceView} face
   */
  tapDie(die, face) {
    if (this.step === die) this.edit(drafts.withDie(this.draft, die, face));
  }

  /** @param {string} verb */
  tapVerb(verb) {
    if (this.step === "holes") this.edit(drafts.withVerb(this.draft, verb));
  }

  /** @param {string} hole */
  tapHole(hole) {
    if (!["holes", "catch"].includes(this.step)) return;
    this.edit(afterTap(this, hole));
  }

  /** @param {ActionView["catch"]} fish */
  tapCatch(fish) {
    if (this.step === "catch") this.edit(drafts.withCatch(this.draft, fish));
  }

  /** @param {Draft["focus"]} part */
  tapPart(part) {
    this.edit(drafts.withFocus(this.draft, part));
  }

  /** Whether Undo has a tap to take back. In a line that is being mended, only the new taps count. */
  get mayUndoTap() {
    const { before, row, focus } = this.draft;
    return Boolean(before || focus !== null || (!row && (this.hasBegun || this.editor)));
  }

  undoTap() {
    if (this.mayUndoTap) this.show(drafts.undone(this.draft));
  }

  /** Takes the action that is selected out of the line. */
  removeAction() {
    this.edit(drafts.withoutTap(this.draft));
  }

  takeNote() {
    this.copies.set(this.game, "news", null);
  }

  /** @param {Partial<LineView>} change */
  amend(change) {
    this.edit({ ...this.draft, line: { ...this.draft.line, ...change } });
  }

  /**
   * Puts a turn without a roll in the place of whatever was tapped.
   * @param {"skip" | "unseen"} kind
   */
  pass(kind) {
    const { line, row, seen } = this.draft;
    const { turn, seat, note } = line;
    this.edit(drafts.newDraft(newLine(kind, turn, { seat, note }), { row, seen }));
    if (!this.row?.entry) this.finish();
  }

  /**
   * Adds a leaving, a stop or the result. A half-tapped turn must not outlive any of them.
   * @param {"leave" | "stop" | "result"} kind
   * @param {Partial<LineView>} more
   * @param {Pick<Write, "isTrusted">} [marks]
   */
  close(kind, more, marks) {
    this.keep("draft", null);
    this.writer.add(newLine(kind, this.next.turn, more), marks);
  }

  beginSighting() {
    this.keep("editor", drafts.newDraft(newLine("sighting", this.next.turn)));
  }

  /** @param {string} id A row to look at, and perhaps to change. */
  open(id) {
    const row = this.overview.rows.find((it) => it.id === id);
    const isNext = !row || row.entry?.unfinished;
    this.keep("editor", isNext ? null : drafts.newDraft(row.line, { row: id, seen: row.line }));
  }

  /** The points that the open row's change would lead to; null while other writes come first. */
  async tryChange() {
    const { record, row, draft } = this;
    if (this.isAhead) return null;
    const change = bodyOf({ op: "try", target: row?.id, line: draft.line }, record.names);
    const entries = await this.entriesWith(change);
    return (entries.pop() ?? record.entries[record.entries.length - 1]).scene.points;
  }

  /**
   * The entries that the record would have with a change. Nothing is stored.
   * @param {object} change
   */
  async entriesWith(change) {
    const body = { ...change, op: "try", reason: "?", head: this.record.head, write_id: newId() };
    /** @type {EntriesView} */
    const { entries } = await this.session.connection.post(`games/${this.game}/writes`, body);
    return entries;
  }

  /**
   * Puts the draft into the queue.
   * @param {string} [reason] Why a saved line is changed.
   */
  finish(reason) {
    if (!this.mayFinish) return;
    const { draft, row, editor } = this;
    if (row) this.writer.change(row, draft.line, reason, draft.seen);
    else this.writer.add(draft.line);
    this.keep(editor ? "editor" : "draft", null);
  }

  /** @param {Draft} draft */
  edit(draft) {
    const before = this.draft;
    this.show(saysTheSame(draft.line, before.line) ? draft : { ...draft, before });
  }

  /** @param {Draft} draft */
  show(draft) {
    const isBlank = draft.focus === null && !draft.isPicked && isSame(draft, this.overview.next);
    if (this.editor) this.keep("editor", draft);
    else this.keep("draft", isBlank || isEmpty(draft.line) ? null : draft);
    this.tapped = this.question;
  }

  /**
   * @param {"draft" | "editor"} part
   * @param {Draft | null} draft
   */
  keep(part, draft) {
    this.copies.set(this.game, part, draft);
  }
}

/**
 * @param {Draft} draft
 * @param {LineView} next
 */
function isSame({ line }, next) {
  return line.turn === next.turn && saysTheSame(line, next);
}

/** @param {LineView} line */
function isEmpty({ kind, white, actions, ruling, note }) {
  return ["start", "turn"].includes(kind) && !(white || actions.length || ruling || note);
}
