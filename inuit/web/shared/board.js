// The board, the dice and the tubs of every page. It draws a scene, and knows no rule.

import { aimedHole } from "./aim.js";
import { make, setAttribute } from "./dom.js";
import { drawingOf } from "./drawing.js";
import { fishes, showDice, showSymbols } from "./pictures.js";
import { _ } from "./words.js";

/** @import {Scene} from "./types.js" */

const TIME_FOR_A_STEP = 300;
/** @type {Record<string, string>} */
const STATES = { o: _("open"), f: _("frozen"), c: _("closed") };

export class Board {
  /** @type {(hole: number) => void} */
  onHole = () => {};
  /** Is called for a tap that means no hole on offer. */
  onMiss = () => {};
  /** If set, it takes a drag from one hole to another. @type {((from: number, to: number) => void) | null} */
  onDrag = null;
  /** @type {number[]} */
  offered = [];
  /** @type {number[]} */
  lit = [];
  /**
   * Where the finger came down. Phones move the click itself onto the nearest button.
   * @type {MouseEvent | null}
   */
  touch = null;
  wasDragged = false;

  /** @param {ParentNode} root Holds what art.svg draws for a game. */
  constructor(root) {
    const all = (/** @type {string} */ selector) =>
      /** @type {SVGElement[]} */ ([...root.querySelectorAll(selector)]);
    this.picture = /** @type {SVGSVGElement} */ (all(".board")[0]);
    const [figure, choice] = (this.picture.dataset.symbols ?? "face question").split(" ");
    showSymbols(figure, choice);
    this.holes = all(".hole");
    this.floes = all(".floe");
    this.drops = all(".drop");
    this.figures = all(".figure");
    this.tubs = all(".tubs li");
    this.trail = all(".trail")[0];
    this.drawing = all(".drawing")[0];
    this.dice = root.querySelector(".dice");
    this.places = this.holes.map((hole) =>
      (hole.getAttribute("transform")?.match(/[\d.]+/g) ?? []).map(Number),
    );
    this.picture.addEventListener("pointerdown", (event) => {
      [this.touch, this.wasDragged] = [event, false];
    });
    this.picture.addEventListener("pointerup", (event) => this.endDrag(event));
    this.picture.addEventListener("click", (event) => {
      if (!(this.wasDragged && event.detail)) this.press(this.holeFor(event));
    });
    this.picture.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.press(this.holeWith(event.target));
    });
  }

  /** @param {number} hole */
  name(hole) {
    return this.holes[hole].dataset.name ?? "";
  }

  /** @param {number} hole */
  floeOf(hole) {
    return Number(this.holes[hole].dataset.floe);
  }

  /** @param {string[]} names */
  numbers(names) {
    return this.holes.flatMap((_hole, hole) => (names.includes(this.name(hole)) ? [hole] : []));
  }

  /** @param {Scene} scene */
  show(scene) {
    this.holes.forEach((hole, index) => {
      hole.setAttribute("class", `hole ${scene.holes[index]}`);
      hole.querySelector("use")?.setAttribute("href", `#hole-${scene.holes[index]}`);
    });
    this.floes.forEach((floe, index) => {
      const isMelting = floe.classList.toggle("melting", scene.melting.includes(index));
      setAttribute(this.drops[index], "display", !isMelting && "none");
    });
    this.figures.forEach((figure, seat) => {
      const place = this.places[scene.figures[seat]];
      for (const animation of figure.getAnimations()) animation.cancel();
      setAttribute(figure, "display", !place && "none");
      if (place) figure.setAttribute("transform", `translate(${place.join(" ")})`);
    });
    this.mark("touched", scene.touched ?? []);
    this.markFloes("touched", scene.touched_floes ?? []);
    this.drawing?.replaceChildren(...drawingOf(scene, this.places));
    // Only steps that were recorded leave footprints.
    const known = (scene.walks ?? []).filter((walk) => walk.length > 2);
    const paths = known.map((walk) => `M${walk.map((hole) => this.places[hole]).join(" ")}`);
    this.trail.setAttribute("d", paths.join(""));
    this.showTubs(scene);
    if (this.dice) showDice(this.dice, scene.roll);
  }

  /** @param {Scene} scene */
  showTubs(scene) {
    this.tubs.forEach((row, seat) => {
      const unsaved = scene.unsaved?.[seat];
      row.querySelector(".tub")?.replaceChildren(...fishes(scene.tubs[seat], unsaved));
      const gone = scene.left?.includes(seat)
        ? [make("small", { class: "gone" }, _("has left"))]
        : [];
      row.querySelector(".score")?.replaceChildren(scene.scores[seat], ...gone);
      row.dataset.points = String(scene.points[seat]);
      row.classList.toggle("active", seat === scene.seat);
      row.classList.toggle("winner", scene.winners.includes(seat));
    });
  }

  /**
   * @param {string} kind A class of look.css.
   * @param {number[]} holes
   */
  mark(kind, holes) {
    for (const [index, hole] of this.holes.entries()) {
      hole.classList.toggle(kind, holes.includes(index));
    }
  }

  /**
   * @param {string} kind A class of look.css.
   * @param {number[]} floes
   */
  markFloes(kind, floes) {
    for (const [index, floe] of this.floes.entries()) {
      floe.classList.toggle(kind, floes.includes(index));
    }
  }

  /**
   * Lights holes, so that a tap near one counts for it.
   * @param {number[]} holes
   */
  light(holes) {
    this.lit = holes;
    this.mark("allowed", holes);
  }

  /**
   * Lets holes be pressed, by hand or by keyboard.
   * @param {(hole: number) => boolean} isOffered
   * @param {number[] | null} [pressed]
   */
  offer(isOffered, pressed = null) {
    this.offered = [...this.holes.keys()].filter(isOffered);
    this.holes.forEach((hole, index) => {
      const offered = isOffered(index);
      const label = `${this.name(index)}, ${STATES[hole.classList[1]]}`;
      setAttribute(hole, "role", offered && "button");
      setAttribute(hole, "tabindex", offered && 0);
      setAttribute(hole, "aria-label", offered && label);
      setAttribute(hole, "aria-hidden", !offered);
      setAttribute(hole, "aria-pressed", offered && pressed && String(pressed.includes(index)));
    });
  }

  /** @param {Scene} scene */
  walk({ walks, seat }) {
    if (!walks?.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const steps = walks.flatMap((walk, index) => walk.slice(index && 1));
    const frames = steps.map((hole) => ({
      transform: `translate(${this.places[hole].join("px,")}px)`,
    }));
    this.figures[seat ?? 0].animate(frames, { duration: TIME_FOR_A_STEP * steps.length });
  }

  /**
   * The position in words, for a screen reader.
   * @param {Scene} scene
   * @param {string[]} names
   */
  describe(scene, names) {
    const list = (/** @type {string} */ label, /** @type {(hole: number) => boolean} */ fits) => {
      const holes = [...this.holes.keys()].filter(fits).map((hole) => this.name(hole));
      return holes.length ? [`${label}: ${holes.join(", ")}`] : [];
    };
    return [
      ...scene.figures.flatMap((hole, seat) =>
        hole < 0 ? [] : _("{player} on {hole}", { player: names[seat], hole: this.name(hole) }),
      ),
      ...["o", "f"].flatMap((state) => list(STATES[state], (it) => scene.holes[it] === state)),
      ...list(_("melting floe"), (hole) => scene.melting.includes(this.floeOf(hole))),
    ].join(". ");
  }

  /** @param {number | undefined} hole */
  press(hole) {
    if (hole !== undefined && this.offered.includes(hole)) this.onHole(hole);
    else this.onMiss();
  }

  /** @param {MouseEvent} event */
  endDrag(event) {
    if (!this.onDrag || !this.touch) return;
    const [from, to] = [this.holeAt(this.touch), this.holeAt(event)];
    if (from === undefined || to === undefined || from === to) return;
    [this.touch, this.wasDragged] = [null, true];
    this.onDrag(from, to);
  }

  /** @param {MouseEvent} event */
  holeFor(event) {
    if (!event.detail) return this.holeWith(event.target); // No pointer made this click.
    const touch = this.touch ?? event;
    this.touch = null;
    return this.holeAt(touch);
  }

  /** @param {MouseEvent} pointer */
  holeAt({ clientX, clientY }) {
    const toPicture = this.picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    return aimedHole([x, y], this.places, this.offered, this.lit);
  }

  /** @param {EventTarget | null} target */
  holeWith(target) {
    return this.holes.findIndex((hole) => target instanceof Node && hole.contains(target));
  }
}
