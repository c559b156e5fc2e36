// Which hole a tap means. On a phone, holes are smaller than fingers.

/** In the picture's units, in which the closest holes are 100 apart. */
const REACH = 150;
const DRAWN_RADIUS = 30;

/**
 * The nearest lit hole, or with none in reach the nearest that can be tapped. A tap right on a hole
 * or a figure always means that one: a child may have broken a rule there, or want to pick it up.
 * @param {number[]} point
 * @param {number[][]} places Where each hole lies.
 * @param {number[]} offered The holes that can be tapped.
 * @param {number[]} lit
 * @returns {number | undefined}
 */
export function aimedHole(point, places, offered, lit) {
  const distance = (/** @type {number} */ hole) =>
    Math.hypot(places[hole][0] - point[0], places[hole][1] - point[1]);
  const nearest = (/** @type {number[]} */ holes, /** @type {number} */ within) =>
    holes.filter((it) => distance(it) <= within).sort((a, b) => distance(a) - distance(b))[0];
  return (
    nearest([...places.keys()], DRAWN_RADIUS) ?? nearest(lit, REACH) ?? nearest(offered, REACH)
  );
}
