// The state of the study page: one lesson, the place in it, and the tool in hand.
//
// The lesson is a document that Python turns into another. Changes go one after the other, each on
// the result of the one before. So undoing is only taking an earlier one again.

import { Stepper } from "../lesson/stepper.js";
import { oneAtATime } from "../shared/backend.js";
import { inFiles, isDraft } from "./kept-lessons.js";

/** @import {StudyView} from "../shared/python.js" */
/** @import {Backend} from "../shared/backend.js" */
/** @import {KeptLessons} from "./kept-lessons.js" */
/** @import {Tool} from "./types.js" */

const MOST_UNDONE = 50;

export class Study {
  /** @type {Tool | null} */
  tool = null;
  /** @type {{view: StudyView, line: number, index: number}[]} */
  earlier = [];
  /** @type {{line: number, done: number} | null} */
  reviewing = null;
  /** How many changes wait for Python. */
  pending = 0;
  inTurn = oneAtATime();

  /**
   * @param {Pick<Backend, "post">} backend
   * @param {KeptLessons} lessons
   * @param {string} id
   * @param {StudyView} view
   * @param {() => void} onChange
   */
  constructor(backend, lessons, id, view, onChange) {
    this.backend = backend;
    this.lessons = lessons;
    this.id = id;
    this.view = view;
    this.onChange = onChange;
    this.stepper = new Stepper(view.shown);
  }

  /** The moment on the screen, in the line whose record has it. */
  get place() {
    const { line, entry, kind } = this.stepper.frame;
    return { line, entry, at_roll: kind === "roll" };
  }

  /** The same, exact to the action: one within a turn has its roll and so many actions. */
  get moment() {
    const { frames, frame, index } = this.stepper;
    const actions = index - frames.findIndex((it) => it.entry === frame.entry);
    return {
      line: frame.line,
      entry: frame.entry,
      actions: frame.kind === "whole" ? null : actions,
    };
  }

  get isSaved() {
    return inFiles(this.lessons.get(this.id), this.view.digest, this.isDrafting).isSaved;
  }

  get isHandedOut() {
    return inFiles(this.lessons.get(this.id), this.view.digest, this.isDrafting).isHandedOut;
  }

  /** Whether the screen shows colours for names that the lesson still has. */
  get isDisguised() {
    return this.view.hides_names && this.view.knows_names;
  }

  /** Whether the tool holds something that stepping on would lose. */
  get isDrafting() {
    return isDraft(this.tool);
  }

  /** Whether a lesson that came without names was changed since, perhaps by typing one. */
  get mayHaveGainedNames() {
    const { hides_names, knows_names, digest } = this.view;
    return hides_names && !knows_names && this.lessons.get(this.id)?.copied !== digest;
  }

  keepTool() {
    const [{ tool }, { line, index }] = [this, this.stepper];
    // If the lesson has left the browser, another tab has saved it to a file.
    if (!this.lessons.get(this.id))
      this.lessons.put(this.id, this.view, { copied: this.view.digest });
    this.lessons.keepTool(this.id, tool && { tool, line, index });
  }

  /** Takes up the tool that was open at this frame. To unfinished work it goes from anywhere. */
  resumeTool() {
    const [kept, { stepper }] = [this.lessons.toolOf(this.id), this];
    if (!kept) return;
    const isUnplayed = kept.tool.kind === "play" && kept.tool.begunAs === this.view.digest;
    if (isUnplayed || isDraft(kept.tool)) {
      stepper.follow(kept.line);
      if (stepper.frames[kept.index]) stepper.go(kept.index);
    }
    if (stepper.line === kept.line && stepper.index === kept.index) this.tool = kept.tool;
  }

  /**
   * Asks Python about the lesson, once all earlier changes are made.
   * @param {string} route
   * @param {object} [body]
   */
  ask(route, body = {}) {
    return this.inTurn(() => this.post(route, body));
  }

  /**
   * @param {string} route
   * @param {object | (() => object | null)} body A function is called when it is due, and may decline.
   * @param {() => void} [then] Runs together with the change, before anything is drawn.
   */
  async change(route, body, then) {
    this.pending += 1;
    try {
      await this.inTurn(async () => {
        const values = typeof body === "function" ? body() : body;
        if (!values) return;
        this.take(await this.post(route, values));
        then?.();
      });
    } finally {
      this.pending -= 1;
      this.onChange();
    }
  }

  /** @param {StudyView} view */
  take(view) {
    if (view.digest === this.view.digest) return;
    const { line, index } = this.stepper;
    if (view.hides_names === this.view.hides_names) {
      this.earlier = [...this.earlier, { view: this.view, line, index }].slice(-MOST_UNDONE);
    }
    this.show(view);
  }

  /** Names stay hidden or shown as they are, so that no slip puts them before a class. */
  undo() {
    return this.inTurn(async () => {
      const [[last], { hides_names }] = [this.earlier.slice(-1), this.view];
      if (!last) return;
      const { view } = last;
      const isAlike = view.hides_names === hides_names;
      this.show(isAlike ? view : await this.post("hidings", { lesson: view.lesson, hides_names }));
      this.earlier.pop();
      this.reviewing = null;
      this.stepper.follow(last.line);
      this.stepper.go(last.index);
    });
  }

  /** Takes up what another tab has made of the lesson. */
  catchUp() {
    return this.inTurn(async () => {
      const kept = this.lessons.get(this.id);
      if (!kept || kept.digest === this.view.digest) return;
      this.view = await this.backend.post("study/views", { lesson: kept.lesson });
      this.stepper.update(this.view.shown);
      this.earlier = [];
    });
  }

  /** Gives the page of the lesson as it is, which from then on counts as saved or handed out. */
  toFile() {
    return this.inTurn(async () => {
      const page = await this.post("pages", {});
      const { digest } = this.view;
      const known = this.isDisguised ? { handedOut: digest } : { saved: digest };
      this.lessons.put(this.id, this.view, known);
      return /** @type {string} */ (page);
    });
  }

  /** @param {number} line */
  removeBranch(line) {
    const lines = this.view.shown.lines;
    this.reviewing = null;
    return this.change("removals", { line }, () => {
      const parent = lines[line].parent ?? 0;
      this.stepper.follow(parent < line ? parent : 0);
      this.stepper.jump(lines[line].turn);
    });
  }

  /** Other changes get their turn between the review's steps. */
  async review() {
    if (this.reviewing) return;
    const job = { line: this.stepper.line, done: 0 };
    this.reviewing = job;
    const step = async () => {
      if (this.reviewing !== job) return;
      const { done, study } = await this.post("reviews", { line: job.line });
      job.done = study ? 1 : Math.min(done, 0.99);
      if (study && this.reviewing === job) this.take(study);
    };
    try {
      while (this.reviewing === job && job.done < 1) {
        this.onChange();
        await this.inTurn(step);
      }
      return this.reviewing === job;
    } finally {
      if (this.reviewing === job) this.reviewing = null;
    }
  }

  /** @param {StudyView} view */
  show(view) {
    this.view = view;
    this.stepper.update(view.shown);
    this.lessons.put(this.id, view);
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  post(route, body) {
    return this.backend.post(`study/${route}`, { lesson: this.view.lesson, ...body });
  }
}
