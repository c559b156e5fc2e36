// Draws a lesson into what stepper.html holds, and takes its buttons, keys and swipes.

import { Board } from "../shared/board.js";
import { button } from "../shared/controls.js";
import { byId, drawInto, make, setAttribute } from "../shared/dom.js";
import { browserStore } from "../shared/store.js";
import { _ } from "../shared/words.js";
import { takePlace, withPlace } from "./address.js";
import { drawAnswering } from "./answering.js";
import { listen } from "./listening.js";
import { Overview } from "./overview.js";

/** @import {Stepper} from "./stepper.js" */

/** @typedef {(change: () => unknown) => void} Act Makes a change, and draws. */

/** Remembers that the teacher has asked for her tools, so that a reload does not take them away. */
const tab = browserStore("sessionStorage");

export class StepperView {
  /** Whether a teacher's tool has the board, so that nothing is asked of the class. */
  isLent = false;
  /** Whether stepping must wait, as it would take the board from under that tool. */
  isHeld = false;
  /** Draws the whole page, of which this view may be only a part. */
  redraw = () => this.draw();
  /** Ends what listens to the window. */
  closing = new AbortController();
  drawn = "";

  /**
   * @param {Stepper} stepper
   * @param {{isLive?: boolean}} [options]
   */
  constructor(stepper, { isLive = false } = {}) {
    this.stepper = stepper;
    this.isLive = isLive;
    this.board = new Board(document);
    this.overview = new Overview(stepper, this.act);
    listen(this);
  }

  /** Until the teacher asks for more, a class sees the board, the words and Next. */
  get hasTools() {
    return this.isLive || this.isLent || Boolean(tab.get("tools"));
  }

  toggleTools() {
    tab.set("tools", !this.hasTools || null);
  }

  /** @type {Act} */
  act = (change) => {
    const { stepper } = this;
    const [before, index] = [stepper.frame, stepper.index];
    change();
    this.redraw();
    const { frame } = stepper;
    const isNext = stepper.index > index && frame.entry <= before.entry + 1;
    if (isNext && (frame.kind === "action" || before.kind !== "action")) this.board.walk(frame);
  };

  readAddress() {
    takePlace(location.hash.slice(1), this.stepper, this.isLive);
  }

  draw() {
    const isAsking = this.stepper.isAsking && !this.isLent;
    document.body.classList.toggle("for-a-class", !this.hasTools);
    this.drawBoard(isAsking);
    this.drawTelling(isAsking);
    drawAnswering(this.stepper, this.board, this.act, isAsking);
    this.drawControls();
    this.overview.draw();
    try {
      history.replaceState(
        null,
        "",
        `#${withPlace(location.hash.slice(1), this.stepper, this.isLive)}`,
      );
    } catch {
      // Browsers refuse this when it comes too often, as when a key is held down. The next does it.
    }
  }

  /** @param {boolean} isAsking */
  drawBoard(isAsking) {
    const { board, stepper } = this;
    const { frame, attempt } = stepper;
    // Showing a scene again would end a walk that is under way.
    const drawn = this.isLent ? "" : JSON.stringify(frame);
    if (!drawn || drawn !== this.drawn) board.show(frame);
    this.drawn = drawn;
    board.mark("pointed", this.isLent ? [] : attempt.pointed);
    board.offer(() => isAsking && !frame.question?.answers.length, attempt.pointed);
    board.onHole = (hole) => this.act(() => stepper.point(hole));
    board.onMiss = () => {};
    board.onDrag = null;
    byId("described").textContent = board.describe(frame, stepper.lesson.names);
  }

  /** @param {boolean} isAsking */
  drawTelling(isAsking) {
    const { frame, lesson, line } = this.stepper;
    const place = frame.turn ? _("Turn {turn}", { turn: frame.turn }) : _("Start");
    const texts = {
      heading: line ? lesson.lines[line].label : lesson.title,
      where: place,
      rolled: frame.rolled ?? "",
      say: frame.say,
      ask: isAsking ? frame.question?.text || _("What would you do?") : "",
    };
    for (const [id, text] of Object.entries(texts)) drawInto(byId(id), text, () => [text]);
    const remarks = frame.remarks ?? [];
    drawInto(byId("remarks"), remarks, () =>
      remarks.map(([kind, text]) => make("li", { class: kind }, text)),
    );
    document.body.classList.toggle("is-asking", isAsking && frame.kind === "roll");
    document.body.classList.toggle("in-branch", line > 0);
  }

  drawControls() {
    const { stepper, act } = this;
    const { frame, last, lesson, line } = stepper;
    const slider = /** @type {HTMLInputElement} */ (byId("slider"));
    [slider.max, slider.value] = [String(last.turn), String(frame.turn)];
    setAttribute(byId("back"), "aria-disabled", String(stepper.index === 0));
    setAttribute(byId("next"), "aria-disabled", String(stepper.isAtEnd));
    setAttribute(byId("quiz"), "aria-pressed", String(stepper.isQuiz));
    setAttribute(byId("by-action"), "aria-pressed", String(stepper.isByAction));
    setAttribute(byId("tools"), "aria-expanded", String(this.hasTools));
    byId("tools").hidden = this.isLive || this.isLent;
    if (this.isLive) byId("live").hidden = stepper.isAtEnd;
    const { parent } = lesson.lines[line];
    const offers = stepper.children
      .filter(([to, it]) => Math.min(it.turn, last.turn) === frame.turn && !stepper.isSecret(to))
      .map(([to, { label }]) => ({ to, label, id: false }));
    const back = parent
      ? _('Back to "{name}"', { name: lesson.lines[parent].label })
      : _("Back to the game");
    const home = parent === null ? [] : [{ to: parent, label: back, id: "home" }];
    const ways = this.isLent ? [] : [...offers, ...home];
    drawInto(byId("branches"), ways, () =>
      ways.map(({ to, label, id }) => {
        const enter = () => {
          act(() => stepper.enter(to));
          byId("next").focus();
        };
        return button(label, enter, { id, class: "branch" });
      }),
    );
  }
}
