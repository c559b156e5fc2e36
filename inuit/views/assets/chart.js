"use strict";
// A line for each player, drawn only as far as the class has come.

const LINE_COLOURS = ["#c62828", "#1b7a3d", "#b98900", "#6b3fa0"];

class Chart {
  constructor(svg, jumpToTurn) {
    this.svg = svg;
    svg.addEventListener("click", (event) => {
      const x = event.clientX - svg.getBoundingClientRect().left;
      jumpToTurn(Math.round(((x - this.left) / (this.right - this.left)) * this.turns));
    });
    new ResizeObserver(() => this.last && this.show(...this.last)).observe(svg);
  }

  /** `rows` has each player's value after turns 0, 1, 2, …, and `turns` is the width of the axis. */
  show(rows, turns, top, label) {
    this.last = [rows, turns, top, label];
    const { width, height } = this.svg.getBoundingClientRect();
    [this.turns, this.left, this.right] = [Math.max(turns, 1), 46, width - 14];
    const x = (turn) => this.left + (turn / this.turns) * (this.right - this.left);
    const y = (value) => height - 12 - (value / top) * (height - 24);
    const grid = [0, top].flatMap((value) => [
      make("line", { x1: this.left, x2: this.right, y1: y(value), y2: y(value), stroke: "#bfdaea" }),
      make("text", { x: this.left - 8, y: y(value) + 5, "text-anchor": "end" }, label(value)),
    ]);
    const lines = rows[0].flatMap((_, seat) => {
      const points = rows.map((row, turn) => [x(turn), y(row[seat])]);
      return [
        make("path", { d: "M" + points.join(" "), fill: "none", stroke: LINE_COLOURS[seat], "stroke-width": 3, "stroke-linejoin": "round" }),
        make("use", { href: `#figure-${seat}`, transform: `translate(${points.slice(-1)[0]}) scale(.28)` }),
      ];
    });
    this.svg.replaceChildren(...grid, ...lines);
  }
}
