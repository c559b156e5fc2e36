// From a photo to a sheet with holes.

import { findCorners } from "./corners.js";
import { distance } from "./geometry.js";
import { findHoles } from "./holes.js";

/** @import {Point} from "./geometry.js" */
/** @import {Grey} from "./grey.js" */

/** @typedef {"landscape" | "portrait"} Paper */
/** The holes' `places` are millimetres from the first corner. @typedef {{corners: Point[], paper: Paper, places: Point[]}} Reading */

/** In millimetres. @type {Record<Paper, Point>} */
export const A4 = { landscape: [297, 210], portrait: [210, 297] };

/**
 * The sheet in a photo, or within corners that were set by hand; or null if there is none.
 * @param {Grey} photo
 * @returns {Reading | null}
 */
export function readSheet(photo, corners = findCorners(photo)) {
  if (!corners) return null;
  const [a, b, c, d] = corners;
  const isWide = distance(a, b) + distance(c, d) > distance(b, c) + distance(d, a);
  const paper = isWide ? "landscape" : "portrait";
  const { places, stretch } = findHoles(photo, corners, A4[paper]);
  // From a steep angle the long side can look the shorter. Holes are then twice as long as wide.
  if ((isWide ? stretch : 1 / stretch) < Math.SQRT2) return { corners, paper, places };
  const other = otherWay(paper);
  return { corners, paper: other, places: findHoles(photo, corners, A4[other]).places };
}

/**
 * The board itself, whose holes are dark, or light if paper lies under them.
 * @param {Grey} photo
 * @param {Point[]} corners
 * @param {Point} size
 * @returns {Reading}
 */
export function readBoard(photo, corners, size) {
  const paper = size[0] >= size[1] ? "landscape" : "portrait";
  return { corners, paper, places: findHoles(photo, corners, size, { mayBeLight: true }).places };
}

/**
 * @param {Paper} paper
 * @returns {Paper}
 */
export function otherWay(paper) {
  return paper === "landscape" ? "portrait" : "landscape";
}
