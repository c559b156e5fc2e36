// A line for each player, drawn only as far as the class has come.

import { make } from "../shared/dom.js";

const LINE_COLOURS = ["#c62828", "#1b7a3d", "#b98900", "#6b3fa0"];
const MARGIN = { left: 46, right: 14, above: 12 };

/**
 * @typedef {object} Plot
 * @property {number[][]} rows Each player's value after turns 0, 1, 2 and so on.
 * @property {number} turns The width of the axis.
 * @property {number} top
 * @property {(value: number) => string} label
 */

export class Chart {
  /** @type {Plot | null} */
  plot = null;

  /**
   * @param {Element} picture
   * @param {(turn: number) => void} onTurn
   */
  constructor(picture, onTurn) {
    this.picture = picture;
    picture.addEventListener("click", (event) => {
      const { left, width } = picture.getBoundingClientRect();
      const x = /** @type {MouseEvent} */ (event).clientX - left - MARGIN.left;
      onTurn(Math.round((x / (width - MARGIN.left - MARGIN.right)) * (this.plot?.turns ?? 0)));
    });
    new ResizeObserver(() => this.plot && this.show(this.plot)).observe(picture);
  }

  /** @param {Plot} plot */
  show(plot) {
    this.plot = plot;
    const { rows, turns, top, label } = plot;
    const { width, height } = this.picture.getBoundingClientRect();
    const [left, right] = [MARGIN.left, width - MARGIN.right];
    const x = (/** @type {number} */ turn) => left + (turn / Math.max(turns, 1)) * (right - left);
    const y = (/** @type {number} */ value) =>
      height - MARGIN.above - (value / top) * (height - 2 * MARGIN.above);
    const grid = [0, top].flatMap((value) => [
      make("line", { x1: left, x2: right, y1: y(value), y2: y(value), stroke: "#bfdaea" }),
      make("text", { x: left - 8, y: y(value) + 5, "text-anchor": "end" }, label(value)),
    ]);
    const lines = rows[0].flatMap((_value, seat) => {
      const points = rows.map((row, turn) => [x(turn), y(row[seat])]);
      const transform = `translate(${points[points.length - 1]}) scale(.28)`;
      return [
        make("path", { d: `M${points.join(" ")}`, stroke: LINE_COLOURS[seat] }),
        make("use", { href: `#figure-${seat}`, transform }),
      ];
    });
    this.picture.replaceChildren(...grid, ...lines);
  }
}
