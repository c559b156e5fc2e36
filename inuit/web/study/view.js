// Draws a lesson that is being worked on: the lesson page's own view, with the bar and the tray.

import { StepperView } from "../lesson/view.js";
import { byId } from "../shared/dom.js";
import { mount } from "../shared/page.js";
import { drawBar } from "./bar.js";
import { LiveChances } from "./chances.js";
import { drawChances } from "./chances-view.js";
import { isStillPlaying, stopPlaying } from "./tools/playing.js";
import { drawTool } from "./trays/tray.js";

/** @import {Study} from "./study.js" */

export class StudyScreen {
  /** @type {StepperView | null} */
  lessonView = null;
  mounted = "";

  /**
   * @param {Study} study
   * @param {(change: () => unknown) => void} act
   * @param {() => void} chooseFiles
   */
  constructor(study, act, chooseFiles) {
    this.study = study;
    this.act = act;
    this.chooseFiles = chooseFiles;
    this.chances = new LiveChances(study);
    this.mountBoard().readAddress();
    study.resumeTool();
  }

  draw() {
    const { study, act } = this;
    const { tool } = study;
    if (tool?.kind === "play" && !isStillPlaying(study, tool)) act(() => stopPlaying(study, tool));
    const view = this.mountBoard();
    [view.isLent, view.isHeld] = [Boolean(study.tool), study.isDrafting];
    view.draw();
    const controls = { study, act, board: view.board };
    drawBar(controls, this.chooseFiles);
    drawTool(controls);
    if (view.hasTools) drawChances(this.chances, () => this.lessonView !== null);
    study.keepTool();
    byId("main").setAttribute("aria-busy", String(study.pending > 0));
    document.title = `${study.view.shown.title} - inuit`;
  }

  /** The board has the names drawn in, so it is put in anew when they are hidden. */
  mountBoard() {
    const { stepper, view } = this.study;
    if (!this.lessonView || this.mounted !== view.stepper) {
      this.close();
      mount(byId("table"), view.stepper);
      this.mounted = view.stepper;
      this.lessonView = new StepperView(stepper);
      this.lessonView.redraw = () => this.draw();
    }
    return this.lessonView;
  }

  close() {
    this.lessonView?.closing.abort();
    this.lessonView = null;
    byId("table").replaceChildren();
    document.body.classList.remove("for-a-class");
    byId("main").removeAttribute("aria-busy");
  }
}
