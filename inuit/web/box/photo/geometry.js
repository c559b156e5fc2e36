// Points, lines and perspective.

/** @typedef {[x: number, y: number]} Point */
/** A point on it, and its direction, of length 1. @typedef {{at: Point, along: Point}} Line */

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {number[]} numbers At least one. */
export function median(numbers) {
  return [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
}

/**
 * The usual distance from a point to the nearest other, if there are two.
 * @param {Point[]} points
 */
export function spacingOf(points) {
  const nearest = (/** @type {Point} */ one) =>
    Math.min(...points.map((other) => (other === one ? Infinity : distance(one, other))));
  return points.length > 1 ? median(points.map(nearest)) : undefined;
}

/**
 * Twice the area of a triangle; positive if its corners go clockwise on a screen.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} c
 */
export function turning(a, b, c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/**
 * Whether four corners could be a rectangle's, seen from either side.
 * @param {Point[]} corners
 */
export function isConvex(corners) {
  const turns = corners.map((it, at) => turning(it, corners[(at + 1) % 4], corners[(at + 2) % 4]));
  return turns.every((it) => it > 1) || turns.every((it) => it < -1);
}

/**
 * The convex hull, clockwise.
 * @param {Point[]} points
 */
export function hullOf(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (/** @type {Point[]} */ ordered) => {
    const chain = /** @type {Point[]} */ ([]);
    for (const point of ordered) {
      while (
        chain.length > 1 &&
        turning(chain[chain.length - 2], chain[chain.length - 1], point) <= 0
      ) {
        chain.pop();
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

/**
 * The line from which the points stray least.
 * @param {Point[]} points
 * @returns {Line}
 */
export function fitLine(points) {
  const sum = (/** @type {(point: Point) => number} */ of) =>
    points.reduce((total, it) => total + of(it), 0);
  const [x, y] = [sum((it) => it[0]) / points.length, sum((it) => it[1]) / points.length];
  const skew = sum((it) => (it[0] - x) * (it[1] - y));
  const angle =
    Math.atan2(
      2 * skew,
      sum((it) => (it[0] - x) ** 2 - (it[1] - y) ** 2),
    ) / 2;
  return { at: [x, y], along: [Math.cos(angle), Math.sin(angle)] };
}

/**
 * @param {Point} point
 * @param {Line} line
 */
export function offLine(point, { at, along }) {
  return Math.abs((point[0] - at[0]) * along[1] - (point[1] - at[1]) * along[0]);
}

/**
 * How far a point is from the straight way between two others.
 * @param {Point} point
 * @param {Point[]} ends
 */
export function offSegment(point, [from, to]) {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const along = ((point[0] - from[0]) * x + (point[1] - from[1]) * y) / (x * x + y * y || 1);
  const share = Math.max(0, Math.min(along, 1));
  return distance(point, [from[0] + share * x, from[1] + share * y]);
}

/**
 * @param {Line} one
 * @param {Line} other
 * @returns {Point}
 */
export function crossing({ at, along }, other) {
  const across = (/** @type {Point} */ it) => it[0] * other.along[1] - it[1] * other.along[0];
  const far = across([other.at[0] - at[0], other.at[1] - at[1]]) / across(along);
  return [at[0] + far * along[0], at[1] + far * along[1]];
}

/**
 * The functions that map places in a rectangle to a picture of it, and back.
 * @param {Point[]} corners Where the picture has its top left, top right, bottom right and bottom left.
 * @param {Point} size The rectangle's.
 * @returns {{toPhoto: (place: Point) => Point, toSheet: (pixel: Point) => Point}}
 */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]], [width, height]) {
  // For u and v from 0 to 1, a pixel is (a u + b v + x0, d u + e v + y0) / (g u + h v + 1).
  const [bentX, bentY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (bentX * (y3 - y2) - bentY * (x3 - x2)) / area;
  const h = (bentY * (x1 - x2) - bentX * (y1 - y2)) / area;
  const [a, b, d, e] = [x1 - x0 + g * x1, x3 - x0 + h * x3, y1 - y0 + g * y1, y3 - y0 + h * y3];
  return {
    toPhoto(place) {
      const [u, v] = [place[0] / width, place[1] / height];
      const depth = g * u + h * v + 1;
      return [(a * u + b * v + x0) / depth, (d * u + e * v + y0) / depth];
    },
    toSheet([x, y]) {
      const [ux, vx, uy, vy] = [a - g * x, b - h * x, d - g * y, e - h * y];
      const scale = ux * vy - vx * uy;
      const [u, v] = [(x - x0) * vy - vx * (y - y0), ux * (y - y0) - (x - x0) * uy];
      return [(u / scale) * width, (v / scale) * height];
    },
  };
}
