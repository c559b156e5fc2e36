// The picture that is tapped and dragged on. It turns fingers, mice and keys into a tool's calls.

import { drawInto, make, setAttribute } from "../shared/dom.js";
import { distance } from "./photo/geometry.js";

/** @import {Point} from "./photo/geometry.js" */

/** @typedef {{move: (place: Point) => void, drop: () => void}} Drag */

/**
 * What a step does with the picture. Places are in the picture's own units.
 * @typedef {object} Tool
 * @property {(place: Point) => void} [tap]
 * @property {(place: Point) => Drag | undefined} [grab] Begins a drag there, if there is anything to drag.
 * @property {(thing: number, key: string) => boolean} [press] Takes a key on a hole or a corner, or says that it does not.
 */

/** The `area` is left, top, width and height. @typedef {{area: number[], address?: string, things: () => Element[], shown: unknown}} Picture */

/** A finger that moves fewer pixels than this has tapped. */
const STEADY = 6;

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Surface {
  /** @type {{pointer: number, from: Point, drag: Drag | undefined, hasMoved: boolean} | null} */
  touch = null;
  /** That of the photo which is shown. @type {string | undefined} */
  address = undefined;

  /**
   * @param {string} label
   * @param {Tool} tool
   * @param {{act: (change: () => unknown) => void, preview: (change: () => unknown) => void, cancel: () => void}} page
   */
  constructor(label, tool, { act, preview, cancel }) {
    this.photo = make("image", { preserveAspectRatio: "none" });
    this.things = make("g");
    const attributes = {
      id: "surface",
      class: tool.grab && "drags",
      role: "group",
      "aria-label": label,
    };
    const svg = /** @type {SVGSVGElement} */ (make("svg", attributes, this.photo, this.things));
    this.element = svg;
    svg.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button) return;
      const from = /** @type {Point} */ ([event.clientX, event.clientY]);
      this.touch = {
        pointer: event.pointerId,
        from,
        drag: tool.grab?.(this.placeAt(from)),
        hasMoved: false,
      };
      svg.setPointerCapture(event.pointerId);
    });
    svg.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      const { touch } = this;
      if (touch?.pointer !== pointerId || !svg.hasPointerCapture(pointerId)) return;
      touch.hasMoved ||= distance(touch.from, [clientX, clientY]) > STEADY;
      if (touch.hasMoved) preview(() => touch.drag?.move(this.placeAt([clientX, clientY])));
    });
    svg.addEventListener("pointerup", ({ pointerId }) => {
      const { touch } = this;
      if (touch?.pointer === pointerId && touch.hasMoved) act(() => touch.drag?.drop());
    });
    svg.addEventListener("pointercancel", cancel);
    // A tap goes by its click, since the second click of a double tap never arrives.
    svg.addEventListener("click", (event) => {
      const [{ touch }, thing] = [this, thingAt(event.target)];
      this.touch = null;
      if (!event.detail && thing !== null) act(() => tool.press?.(thing, "Enter"));
      else if (touch && !touch.hasMoved) act(() => tool.tap?.(this.placeAt(touch.from)));
    });
    svg.addEventListener("keydown", (event) => {
      const [thing, key] = [thingAt(event.target), event.key === " " ? "Enter" : event.key];
      if (thing !== null) act(() => tool.press?.(thing, key) && event.preventDefault());
    });
  }

  /** @param {Picture} picture */
  show({ area, address, things, shown }) {
    const [x, y, width, height] = area;
    this.element.setAttribute("viewBox", area.join(" "));
    if (address !== this.address) setAttribute(this.photo, "href", address);
    this.address = address;
    const place = { x, y, width, height, display: !address && "none" };
    for (const [name, value] of Object.entries(place)) setAttribute(this.photo, name, value);
    const focused = thingAt(document.activeElement);
    drawInto(this.things, [area, shown], things);
    const again = this.things.querySelector(`[data-thing="${focused}"]`);
    if (again instanceof SVGElement) again.focus({ preventScroll: true });
  }

  /**
   * @param {Point} onScreen
   * @returns {Point}
   */
  placeAt(onScreen) {
    const { x, y } = new DOMPoint(...onScreen).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, y];
  }
}

/** @param {EventTarget | null} target */
function thingAt(target) {
  const thing = target instanceof Element && target.closest("[data-thing]");
  return thing ? Number(thing.getAttribute("data-thing")) : null;
}
