// Where the class is in a lesson: on which line, and at which of its frames.

import { judged, newAttempt } from "./attempt.js";

/** @import {FrameView, LessonView} from "../shared/python.js" */

/** @typedef {FrameView & {line: number}} OwnedFrame A frame, with the line whose record has it. */

export class Stepper {
  line = 0;
  index = 0;
  /** @type {OwnedFrame[]} */
  frames = [];
  /** Whether it stops after each roll, to ask what the class would do. */
  isQuiz = false;
  isByAction = false;
  attempt = newAttempt();

  /** @param {LessonView} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.follow(0);
  }

  get frame() {
    return this.frames[this.index];
  }

  get last() {
    return this.frames[this.frames.length - 1];
  }

  get isAtEnd() {
    return this.index === this.frames.length - 1;
  }

  get isAsking() {
    return this.asksAt(this.frame);
  }

  /** The branches that part from this line, each with its number. */
  get children() {
    return [...this.lesson.lines.entries()].filter(([, it]) => it.parent === this.line);
  }

  /** @param {FrameView} frame */
  asksAt({ kind, question }) {
    return Boolean(question) || (kind === "roll" && this.isQuiz);
  }

  /** @param {FrameView} frame */
  stopsAt(frame) {
    const isDrawnOn = frame.arrows?.length || frame.rings?.length;
    return frame.kind === "whole" || this.isByAction || this.asksAt(frame) || Boolean(isDrawnOn);
  }

  /** @param {number} line */
  follow(line) {
    this.line = this.lesson.lines[line] ? line : 0;
    this.frames = framesOf(this.lesson, this.line);
    this.index = Math.min(this.index, this.frames.length - 1);
  }

  /**
   * Takes a longer or changed lesson, and stays where it was.
   * @param {LessonView} lesson
   */
  update(lesson) {
    this.lesson = lesson;
    this.follow(this.line);
  }

  /**
   * What the class has pointed at stays while its turn is revealed.
   * @param {number} index
   */
  go(index) {
    const [from, to] = [this.frame, this.frames[index]];
    const isSameTask = from.entry === to.entry && !to.question;
    if (from !== to)
      this.attempt = { ...newAttempt(), pointed: isSameTask ? this.attempt.pointed : [] };
    this.index = index;
  }

  goToEnd() {
    this.go(this.frames.length - 1);
  }

  /**
   * Returns false at either end.
   * @param {number} direction
   */
  step(direction) {
    let index = this.index + direction;
    while (this.frames[index] && !this.stopsAt(this.frames[index])) index += direction;
    if (this.frames[index]) this.go(index);
    return Boolean(this.frames[index]);
  }

  /**
   * Goes to an entry: to its question if it has one, as its end would give the answer away.
   * @param {number} entry
   */
  open(entry) {
    const own = [...this.frames.keys()].filter((it) => this.frames[it].entry === entry);
    this.go(own.find((it) => this.asksAt(this.frames[it])) ?? own[own.length - 1]);
  }

  /**
   * Goes to the turn itself, and not to what was seen after it. The start is its whole set-up.
   * @param {number} turn
   */
  jump(turn) {
    const wanted = Math.min(Math.max(turn, 0), this.last.turn);
    const own = this.frames.filter((it) => it.turn === wanted);
    this.open((wanted ? own[0] : (own.find((it) => it.question) ?? own[own.length - 1])).entry);
  }

  /**
   * Goes to this entry's roll or its end, if it has that.
   * @param {string} kind
   */
  goWithin(kind) {
    const index = this.frames.findIndex((it) => it.entry === this.frame.entry && it.kind === kind);
    if (index >= 0) this.go(index);
  }

  /**
   * Goes to where a branch parts from its parent, or to its puzzle. To the game itself,
   * it comes where it was left.
   * @param {number} line
   */
  enter(line) {
    const { lines } = this.lesson;
    let below = this.line;
    while (below && lines[below].parent !== line) below = lines[below].parent ?? 0;
    const turn = lines[below || line].turn;
    this.follow(line);
    this.attempt = newAttempt();
    const { shared, puzzle } = lines[line];
    if (below || !puzzle) return this.jump(turn);
    const isFirstTask = (/** @type {FrameView} */ it) =>
      it.entry === puzzle || (it.entry >= shared && it.question);
    this.go(Math.max(0, this.frames.findIndex(isFirstTask)));
  }

  /**
   * Whether a branch's name may give an answer away: any while a question is open, and until then
   * those that part in its turn or later. The class's own line, and what it came from, never do.
   * @param {number} line
   */
  isSecret(line) {
    const own = this.lineageOf(this.line);
    const aside = this.lineageOf(line).filter((it) => !own.includes(it));
    const question = this.frames.slice(this.index).find((it) => this.asksAt(it));
    if (!question || !aside.length) return false;
    return this.isAsking || aside.some((it) => this.lesson.lines[it].turn >= question.turn);
  }

  /**
   * A line, its parent, and so on up to the game.
   * @param {number} line
   * @returns {number[]}
   */
  lineageOf(line) {
    const { parent } = this.lesson.lines[line];
    return parent === null ? [line] : [line, ...this.lineageOf(parent)];
  }

  /** @param {number} hole */
  point(hole) {
    const { pointed } = this.attempt;
    const { question } = this.frame;
    const takesOne = question?.holes.length && !question.needs_all;
    const others = takesOne ? [] : pointed.filter((it) => it !== hole);
    this.attempt.pointed = pointed.includes(hole) ? others : [...others, hole];
    this.attempt.outcome = null;
  }

  check() {
    const { question } = this.frame;
    this.attempt.outcome = question ? judged(question, this.attempt) : null;
  }
}

/**
 * @param {LessonView} lesson
 * @param {number} line
 * @returns {OwnedFrame[]}
 */
function framesOf(lesson, line) {
  const { parent, shared, frames } = lesson.lines[line];
  const earlier = parent === null ? [] : framesOf(lesson, parent);
  return [...earlier.filter((it) => it.entry < shared), ...frames.map((it) => ({ ...it, line }))];
}
