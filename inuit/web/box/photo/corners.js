// Finds a bright sheet on something dark.
//
// No one shade parts paper from table under uneven light. So several are tried, each bright patch
// gives rough outlines, and the outline wins whose sides lie best on real edges.

import { crossing, distance, fitLine, hullOf, isConvex, offLine, turning } from "./geometry.js";
import { blurred, painted, patchesOf, placesOf, shadeAt } from "./grey.js";

/** @import {Line, Point} from "./geometry.js" */
/** @import {Grey} from "./grey.js" */

const ROUGH_SIZE = 320;
const SHADES = [30, 40, 52, 66, 82, 100, 120, 145, 175, 205];
const SMALLEST_SHEET = 0.08;
const PROBES = 48;
/** How much brighter than the table paper is at least, and on what share of each side. */
const EDGE = { contrast: 1.25, support: 0.55 };

/**
 * The sheet's corners, clockwise from the one that is most to the top left; or null.
 * @param {Grey} photo
 * @returns {Point[] | null}
 */
export function findCorners(photo) {
  const scale = Math.max(photo.width, photo.height) / ROUGH_SIZE;
  const soft = blurred(photo, Math.ceil(scale / 3));
  const [width, height] = [photo.width, photo.height].map((it) => Math.ceil(it / scale));
  const rough = painted(width, height, (x, y) => shadeAt(soft, [x * scale, y * scale]));
  const outlines = SHADES.flatMap((least) =>
    patchesOf(rough, (shade) => shade > least)
      .filter((patch) => patch.length > SMALLEST_SHEET * width * height)
      .map((patch) => hullOf(placesOf(patch, rough)))
      .flatMap((hull) => [widestFour(hull), fourAround(hull)])
      .map((corners) => corners.map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale]))),
  );
  // The second, narrower look probes along the sides that the first has found.
  const found = outlines.flatMap((corners) => {
    const near = onEdges(soft, corners, 10 * scale);
    return (near && onEdges(soft, near.corners, 2 * scale)) ?? [];
  });
  const best = found.sort((a, b) => b.support - a.support)[0];
  return best ? fromTopLeft(best.corners) : null;
}

/**
 * The four points of a convex hull that span the most.
 * @param {Point[]} hull
 */
function widestFour(hull) {
  let best = { area: 0, corners: hull.slice(0, 4) };
  for (const [first, a] of hull.entries()) {
    for (const c of hull.slice(first + 2)) {
      const sides = hull.map((it) => turning(a, it, c));
      const [most, least] = [Math.max(...sides), Math.min(...sides)];
      const corners = [a, hull[sides.indexOf(most)], c, hull[sides.indexOf(least)]];
      if (most - least > best.area) best = { area: most - least, corners };
    }
  }
  return best.corners;
}

/**
 * Four sides around a convex hull, which give back a corner that a shadow or a thumb has taken.
 * One side after another makes way for its neighbours: each time that which adds the least.
 * @param {Point[]} hull
 */
function fourAround(hull) {
  const corners = [...hull];
  while (corners.length > 4) {
    const ways = corners.map((from, at) => {
      const [to, after, before] = [1, 2, corners.length - 1].map(
        (it) => corners[(at + it) % corners.length],
      );
      const tip = crossing(fitLine([before, from]), fitLine([to, after]));
      const added = turning(from, tip, to);
      // Neighbours that draw apart cross on the other side of the hull, or nowhere.
      return { at, tip, added: added > -1e-6 ? added : Infinity };
    });
    const { at, tip } = ways.reduce((best, it) => (it.added < best.added ? it : best));
    corners[at] = tip;
    corners.splice((at + 1) % corners.length, 1);
  }
  return corners;
}

/**
 * An outline with each side moved onto the edge near it; or null if one has none.
 * @param {Grey} photo
 * @param {Point[]} outline
 * @param {number} reach
 */
function onEdges(photo, outline, reach) {
  if (outline.length < 4 || !isConvex(outline)) return null;
  const sides = outline.map((from, at) => edgeNear(photo, from, outline[(at + 1) % 4], reach));
  if (sides.some((it) => it.support < EDGE.support)) return null;
  const corners = sides.map((side, at) => crossing(sides[(at + 3) % 4].line, side.line));
  const support = sides.reduce((sum, it) => sum + it.support, 0);
  return isConvex(corners) ? { corners, support } : null;
}

/**
 * The straight edge near a side, and the share of the probes that met it.
 * @param {Grey} photo
 * @param {Point} from
 * @param {Point} to
 * @param {number} reach
 * @returns {{line: Line, support: number}}
 */
function edgeNear(photo, from, to, reach) {
  const [length, width] = [distance(from, to), Math.max(photo.width, photo.height) / 300];
  /** @type {Point} */
  const outwards = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const met = Array.from({ length: PROBES }, (_probe, at) => {
    const share = 0.03 + (0.94 * at) / (PROBES - 1);
    /** @type {Point} */
    const start = [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
    return steepestFall(photo, start, outwards, reach, width);
  }).filter((it) => it !== null);
  // A hole or a thing on the table may be met too. The line through two probes that most others
  // agree with leaves those out.
  const trials = met.map((it, at) => fitLine([it, met[(at + (met.length >> 1)) % met.length]]));
  const agreeing = trials.map((line) => met.filter((it) => offLine(it, line) < 0.6 * width));
  const most = agreeing.sort((a, b) => b.length - a.length)[0] ?? [];
  return { line: fitLine(most), support: most.length / PROBES };
}

/**
 * The place near `start` at which the photo gets darker fastest in one direction; or null.
 * @param {Grey} photo
 * @param {Point} start
 * @param {Point} direction
 * @param {number} reach
 * @param {number} width How far to each side of a place its shades are compared.
 * @returns {Point | null}
 */
function steepestFall(photo, start, direction, reach, width) {
  /** @type {(far: number) => Point} */
  const place = (far) => [start[0] + far * direction[0], start[1] + far * direction[1]];
  const shade = (/** @type {number} */ far) => shadeAt(photo, place(far));
  let [steepest, where] = [0, 0];
  for (let far = -reach; far <= reach; far += 0.5) {
    const fall = shade(far - width / 2) - shade(far + width / 2);
    if (fall > steepest) [steepest, where] = [fall, far];
  }
  const [paper, table] = [shade(where - 1.5 * width), shade(where + 1.5 * width)];
  return paper > EDGE.contrast * (table + 4) ? place(where) : null;
}

/**
 * The same corners, so that the side which is most level and uppermost comes first.
 * @param {Point[]} corners
 */
function fromTopLeft(corners) {
  const level = corners.map((from, at) => {
    const to = corners[(at + 1) % 4];
    return (to[0] - from[0]) / distance(from, to);
  });
  const first = level.indexOf(Math.max(...level));
  return corners.map((_corner, at) => corners[(first + at) % 4]);
}
