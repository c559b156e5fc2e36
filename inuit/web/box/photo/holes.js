// Finds the holes within four corners, in millimetres.

import { distance, median, perspective, spacingOf } from "./geometry.js";
import { blurred, painted, patchesOf, placesOf, shadeAt, withoutSpots } from "./grey.js";

/** @import {Point} from "./geometry.js" */
/** @import {Grey} from "./grey.js" */

/** Its variances `across` and `down` tell its shape. @typedef {{at: Point, area: number, across: number, down: number, places: Point[]}} Spot */

/** Pixels for a millimetre. All other lengths are millimetres. */
const FINE = 2.5;
const WIDEST_HOLE = 22;
const SMALLEST_AREA = 3;
const RIM = 2;
/** A spot is darker than this share of the paper around it. */
const FAINTEST = 0.8;
const DIRECTIONS = [0, 1, 2, 3, 4, 5].map((it) =>
  [Math.cos, Math.sin].map((of) => of((it * Math.PI) / 6)),
);

/**
 * The middle of each hole, and how much wider than high a hole usually looks.
 * @param {Grey} photo
 * @param {Point[]} corners
 * @param {Point} size Of the rectangle that has those corners.
 */
export function findHoles(photo, corners, size, { mayBeLight = false } = {}) {
  const { toPhoto } = perspective(corners, size);
  const [width, height] = size.map((it) => Math.round(it * FINE));
  const flat = blurred(
    painted(width, height, (x, y) => shadeAt(photo, toPhoto([x / FINE, y / FINE]))),
    1,
  );
  const holes = alike(joined(spotsIn(mayBeLight ? withDarkSpots(flat) : flat)));
  const stretch = holes.length ? median(holes.map((it) => Math.sqrt(it.across / it.down))) : 1;
  const radius = Math.sqrt(median(holes.map((it) => it.area)) / Math.PI);
  // Roughly in reading order, which is then that of the Tab key.
  const row = (/** @type {Point} */ place) => Math.round(place[1] / WIDEST_HOLE);
  const places = holes.map((it) => middleOf(it, radius));
  return { places: places.sort((a, b) => row(a) - row(b) || a[0] - b[0]), stretch };
}

/**
 * A picture, or its negative if its spots are light. Spots cover less than the ground does, so
 * they stray further from the mean around them, and to their own side.
 * @param {Grey} flat
 */
function withDarkSpots(flat) {
  const { shades: means } = blurred(flat, Math.round(WIDEST_HOLE * FINE));
  const skew = flat.shades.reduce((sum, it, at) => sum + (it - means[at]) ** 3, 0);
  return skew > 0 ? { ...flat, shades: flat.shades.map((it) => 255 - it) } : flat;
}

/**
 * The dark spots. Each pixel is held against the paper around it, so that shadows do not count.
 * @param {Grey} flat
 */
function spotsIn(flat) {
  const paper = withoutSpots(flat, Math.round((WIDEST_HOLE / 2) * FINE));
  const shades = flat.shades.map((shade, at) => (shade + 4) / (paper.shades[at] + 4));
  const relative = { ...flat, shades };
  const isInside = (/** @type {Point} */ [x, y]) =>
    Math.min(x, y, flat.width - x, flat.height - y) > RIM * FINE;
  const patchesBelow = (/** @type {number} */ limit) =>
    patchesOf(relative, (shade) => shade < limit).filter(
      (patch) => patch.length > SMALLEST_AREA * FINE ** 2 && placesOf(patch, flat).every(isInside),
    );
  const depths = patchesBelow(FAINTEST).map((patch) =>
    patch.reduce((least, at) => Math.min(least, shades[at]), 1),
  );
  if (!depths.length) return [];
  // A blurred edge lies half way between the paper and the depth of a usual hole.
  return patchesBelow(Math.min(FAINTEST, (1 + median(depths)) / 2)).map((patch) =>
    spotOf(placesOf(patch, flat).map(([x, y]) => [x / FINE, y / FINE])),
  );
}

/**
 * Joins spots that lie far closer than holes do, since a flap of paper may cut a hole in two.
 * @param {Spot[]} spots
 */
function joined(spots) {
  const usual = median(spots.map((it) => it.area));
  const spacing = spacingOf(spots.filter((it) => it.area >= usual / 2).map((it) => it.at)) ?? 0;
  const reach = Math.min(0.45 * spacing, 1.5 * Math.sqrt(usual));
  const whole = /** @type {Spot[]} */ ([]);
  for (const spot of [...spots].sort((a, b) => b.area - a.area)) {
    const near = whole.findIndex((it) => distance(it.at, spot.at) < reach);
    if (near < 0) whole.push(spot);
    else whole[near] = spotOf([...whole[near].places, ...spot.places]);
  }
  return whole;
}

/**
 * Keeps the round spots of about the usual size. One rod made all holes, so a speck, a pen's line
 * or a blot is none.
 * @param {Spot[]} spots
 */
function alike(spots) {
  const usual = median(spots.map((it) => it.area));
  const isRound = (/** @type {Spot} */ it) => it.across + it.down < 0.7 * it.area;
  return spots.filter((it) => it.area > usual / 6 && it.area < usual * 5 && isRound(it));
}

/**
 * A tear pulls a spot's centre of mass towards it, and a flap pushes it away. So what lies beyond
 * the usual radius is left out, and of the rest only the outermost points count.
 * @param {Spot} spot
 * @param {number} radius
 * @returns {Point}
 */
function middleOf(spot, radius) {
  let core = spot;
  for (let round = 0; round < 4; round++) {
    const near = spot.places.filter((it) => distance(it, core.at) < 1.2 * radius);
    core = near.length ? spotOf(near) : core;
  }
  const middles = DIRECTIONS.map(([x, y]) => {
    const far = core.places.map((it) => it[0] * x + it[1] * y);
    const middle = (Math.min(...far) + Math.max(...far)) / 2;
    return [middle * x, middle * y];
  });
  const [x, y] = [0, 1].map((axis) => middles.reduce((sum, it) => sum + it[axis], 0));
  return [(2 * x) / DIRECTIONS.length, (2 * y) / DIRECTIONS.length];
}

/**
 * @param {Point[]} places
 * @returns {Spot}
 */
function spotOf(places) {
  const mean = (/** @type {(place: Point) => number} */ of) =>
    places.reduce((sum, it) => sum + of(it), 0) / places.length;
  const [x, y] = [mean((it) => it[0]), mean((it) => it[1])];
  const [across, down] = [mean((it) => (it[0] - x) ** 2), mean((it) => (it[1] - y) ** 2)];
  return { at: [x, y], area: places.length / FINE ** 2, across, down, places };
}
