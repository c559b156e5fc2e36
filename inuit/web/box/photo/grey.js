// Pictures in shades of grey, and what the finders do to them.

/** @import {Point} from "./geometry.js" */

/** The pixel in column 0 and row 0 has its middle at (0.5, 0.5). @typedef {{width: number, height: number, shades: Float32Array}} Grey */
/** Red, green, blue and alpha for each pixel. @typedef {{width: number, height: number, data: Uint8ClampedArray}} Pixels */

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} shadeAt
 * @returns {Grey}
 */
export function painted(width, height, shadeAt) {
  const shades = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) shades[y * width + x] = shadeAt(x + 0.5, y + 0.5);
  }
  return { width, height, shades };
}

/**
 * @param {Pixels} pixels
 * @returns {Grey}
 */
export function greyOf({ width, height, data }) {
  const shades = new Float32Array(width * height);
  for (let at = 0; at < shades.length; at++) {
    shades[at] = (data[4 * at] + data[4 * at + 1] + data[4 * at + 2]) / 3;
  }
  return { width, height, shades };
}

/**
 * The shade at any place, from the four pixels around it.
 * @param {Grey} grey
 * @param {Point} place
 */
export function shadeAt({ width, height, shades }, place) {
  const x = Math.max(0, Math.min(place[0] - 0.5, width - 1.001));
  const y = Math.max(0, Math.min(place[1] - 0.5, height - 1.001));
  const [at, right, down] = [Math.floor(y) * width + Math.floor(x), x % 1, y % 1];
  const upper = shades[at] * (1 - right) + shades[at + 1] * right;
  const lower = shades[at + width] * (1 - right) + shades[at + width + 1] * right;
  return upper * (1 - down) + lower * down;
}

/**
 * Each pixel as the mean of the square around it.
 * @param {Grey} grey
 * @param {number} reach How far that square goes to each side.
 */
export function blurred(grey, reach) {
  return bothWays(grey, (line) => {
    const sums = new Float64Array(line.length + 1);
    for (let at = 0; at < line.length; at++) sums[at + 1] = sums[at] + line[at];
    return line.map((_shade, at) => {
      const from = Math.max(0, at - reach);
      const to = Math.min(line.length, at + reach + 1);
      return (sums[to] - sums[from]) / (to - from);
    });
  });
}

/**
 * The picture without its dark spots, as far as they are narrower than twice the reach. The edge
 * of a shadow stays where it is.
 * @param {Grey} grey
 * @param {number} reach
 */
export function withoutSpots(grey, reach) {
  return spread(spread(grey, reach, Math.max), reach, Math.min);
}

/**
 * The patches of pixels that pass a test and touch, each as the numbers of its pixels.
 * @param {Grey} grey
 * @param {(shade: number) => boolean} passes
 */
export function patchesOf({ width, shades }, passes) {
  const isFree = new Uint8Array(shades.length);
  for (let at = 0; at < shades.length; at++) isFree[at] = passes(shades[at]) ? 1 : 0;
  const patches = /** @type {number[][]} */ ([]);
  for (let first = isFree.indexOf(1); first >= 0; first = isFree.indexOf(1, first)) {
    const patch = /** @type {number[]} */ ([]);
    const take = (/** @type {number} */ at) => {
      if (!isFree[at]) return;
      isFree[at] = 0;
      patch.push(at);
    };
    take(first);
    for (const at of patch) {
      if (at % width > 0) take(at - 1);
      if (at % width < width - 1) take(at + 1);
      if (at >= width) take(at - width);
      if (at + width < shades.length) take(at + width);
    }
    patches.push(patch);
  }
  return patches;
}

/**
 * @param {number[]} patch
 * @param {Grey} grey
 * @returns {Point[]}
 */
export function placesOf(patch, { width }) {
  return patch.map((at) => [(at % width) + 0.5, Math.floor(at / width) + 0.5]);
}

/**
 * Each pixel as the lightest or the darkest in the square around it. Steps that double in length
 * get there in few passes.
 * @param {Grey} grey
 * @param {number} reach
 * @param {(...shades: number[]) => number} pick
 */
function spread(grey, reach, pick) {
  return bothWays(grey, (line) => {
    let now = line;
    for (let done = 0; done < reach; ) {
      const [was, step, last] = [now, Math.min(done + 1, reach - done), line.length - 1];
      now = new Float32Array(was.length);
      for (let at = 0; at <= last; at++) {
        now[at] = pick(was[Math.max(0, at - step)], was[at], was[Math.min(last, at + step)]);
      }
      done += step;
    }
    return now;
  });
}

/**
 * Changes each row, and then each column.
 * @param {Grey} grey
 * @param {(line: Float32Array) => Float32Array} change
 */
function bothWays(grey, change) {
  const rowsAsColumns = (/** @type {Grey} */ { width, height, shades }) => {
    const turned = new Float32Array(shades.length);
    for (let y = 0; y < height; y++) {
      const row = change(shades.subarray(y * width, (y + 1) * width));
      for (let x = 0; x < width; x++) turned[x * height + y] = row[x];
    }
    return { width: height, height: width, shades: turned };
  };
  return rowsAsColumns(rowsAsColumns(grey));
}
