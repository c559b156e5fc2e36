// The tree of branches, the list of turns and the charts. They show nothing that lies ahead.

import { button } from "../shared/controls.js";
import { byId, drawEach, drawInto, make } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { Chart } from "./chart.js";

/** @import {Stepper} from "./stepper.js" */
/** @import {Act} from "./view.js" */

export class Overview {
  /**
   * @param {Stepper} stepper
   * @param {Act} act
   */
  constructor(stepper, act) {
    this.stepper = stepper;
    this.act = act;
    const jump = (/** @type {number} */ turn) => act(() => stepper.jump(turn));
    this.points = new Chart(byId("points"), jump);
    this.chances = new Chart(byId("chances"), jump);
  }

  draw() {
    const { lines } = this.stepper.lesson;
    const shape = lines.map(({ parent, turn }, at) => [this.labelOf(at), parent, turn]);
    byId("tree").hidden = lines.length === 1;
    drawInto(byId("tree"), [shape, this.stepper.line], () => [make("ul", {}, this.branch(0))]);
    this.drawCharts();
    this.drawTurns();
    showCurrent(byId("tree"));
    showCurrent(byId("turns"));
  }

  /**
   * @param {number} number
   * @returns {Element}
   */
  branch(number) {
    const { stepper } = this;
    const { lines } = stepper.lesson;
    const { turn, frames } = lines[number];
    const isBetweenTurns = frames[0]?.seat === null && frames[0].turn === turn;
    const at = isBetweenTurns ? _("after turn {turn}", { turn }) : _("from turn {turn}", { turn });
    const from = turn ? at : _("from the start");
    const children = [...lines.keys()].filter((it) => lines[it].parent === number);
    children.sort((one, other) => lines[one].turn - lines[other].turn);
    return make(
      "li",
      {},
      button(
        [make("bdi", {}, this.labelOf(number)), number > 0 && make("small", {}, from)],
        () => this.go(() => stepper.enter(number)),
        { "aria-current": number === stepper.line },
      ),
      children.length > 0 && make("ul", {}, ...children.map((it) => this.branch(it))),
    );
  }

  /** @param {number} line */
  labelOf(line) {
    const { stepper } = this;
    return stepper.isSecret(line)
      ? _("(name hidden until the answer)")
      : stepper.lesson.lines[line].label;
  }

  /** On a phone the lists lie below the board, which must come back into view. @param {() => void} move */
  go(move) {
    this.act(move);
    document.querySelector(".ice")?.scrollIntoView({ block: "nearest" });
  }

  drawTurns() {
    const { stepper } = this;
    const { frames, frame, index, lesson } = stepper;
    const wholes = [...frames.entries()].filter(([, it]) => it.kind === "whole");
    const rows = wholes.map(([at, { entry, seat, turn, say, remarks }]) => {
      const flags = [
        remarks?.some(([kind]) => kind === "key") && `★ ${_("a turn that mattered")}`,
        stepper.children.some(([, it]) => it.turn === turn) && _("What if?"),
      ].filter((flag) => flag && seat !== null);
      const told = at <= index ? say : (lesson.names[seat ?? -1] ?? "…");
      const text = [told, ...flags].join(" · ");
      return { entry, turn: seat === null ? "" : turn, text, isCurrent: entry === frame.entry };
    });
    drawEach(byId("turns"), rows, ({ entry, turn, text, isCurrent }) => [
      button([make("b", {}, turn), text], () => this.go(() => stepper.open(entry)), {
        "aria-current": isCurrent && "step",
        tabindex: isCurrent ? 0 : -1,
      }),
    ]);
  }

  drawCharts() {
    const { frames, frame, index, last, lesson, line } = this.stepper;
    /** @type {number[][]} */
    const points = [];
    for (const it of frames.slice(0, index + 1)) points[it.turn] = it.points;
    const top = Math.max(10, 5 * Math.ceil(Math.max(...points.flat()) / 5));
    // A turn's chances count any stop or sighting that follows it, so they wait for that.
    const isSettled = frames[index + 1]?.turn !== frame.turn || Boolean(frame.winners?.length);
    const turns = Math.max(1, frame.turn + Number(isSettled && frame.kind === "whole"));
    const rows = lesson.lines[line].chances.slice(0, turns);
    byId("odds").hidden = !rows.length;
    byId("scoring").hidden = !points.flat().some(Boolean);
    byId("charts").hidden = !rows.length && !points.flat().some(Boolean);
    this.points.show({ rows: points, turns: last.turn, top, label: String });
    if (rows.length) {
      this.chances.show({ rows, turns: last.turn, top: 1, label: (share) => `${100 * share}%` });
    }
  }
}

/** Scrolls a list, and not the page, so that its current row is in the middle. @param {HTMLElement} list */
function showCurrent(list) {
  const row = /** @type {HTMLElement} */ (list.querySelector("[aria-current]"));
  list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}
