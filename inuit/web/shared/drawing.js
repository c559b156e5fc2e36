// A teacher's arrows and rings on the board.

import { make } from "./dom.js";

/** @import {Scene} from "./types.js" */

const RING = 44;
/** An arrow begins and ends this far from a hole's middle, which leaves its name free. */
const CLEARANCE = 24;

/**
 * @param {Scene} scene
 * @param {number[][]} places Where each hole lies.
 */
export function drawingOf({ arrows = [], rings = [] }, places) {
  const ring = (/** @type {number} */ hole) =>
    make("circle", { cx: places[hole][0], cy: places[hole][1], r: RING });
  return [...rings.map(ring), ...arrows.map(([from, to]) => arrow(places[from], places[to]))];
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
function arrow(from, to) {
  const share = CLEARANCE / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1);
  const at = (/** @type {number} */ along) => from.map((it, axis) => it + along * (to[axis] - it));
  return make("path", { d: `M${at(share)} ${at(1 - share)}`, "marker-end": "url(#arrowhead)" });
}
