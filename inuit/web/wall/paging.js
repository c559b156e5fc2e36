// Shares out a list over columns and pages, so that no name is cut and all come round soon.

/**
 * Each page's columns, and each column's lines by their place in the list.
 * @typedef {{size: number, width: number, pages: number[][][]}} Layout
 */

/**
 * How a list looks at a size of type, all in pixels.
 * @typedef {object} Measure
 * @property {number[]} widths Of each line if it is not wrapped, at a size of 1.
 * @property {(size: number, width: number) => number[]} heights Of each line in such a column.
 */

/** Between columns, at a size of 1. */
export const GAP = 1;
const MOST_COLUMNS = 5;
const SHARE_UNWRAPPED = 0.85;
const NARROWEST = 9;
const [SHORTEST_TURN, LONGEST_TURN, ONCE_ROUND] = [6000, 10_000, 24_000];

/**
 * As few pages as can be, in the largest type that needs no more.
 * @param {Measure} measure
 * @param {{width: number, height: number}} room
 * @param {number[]} sizes Largest first.
 * @returns {Layout}
 */
export function layOut({ widths, heights }, room, sizes) {
  const sorted = [...widths].sort((one, other) => one - other);
  const usual = Math.max(NARROWEST, sorted[Math.floor((sorted.length - 1) * SHARE_UNWRAPPED)]);
  const widest = Math.max(usual, sorted[sorted.length - 1]);
  const smallest = sizes[sizes.length - 1];
  let best = null;
  for (const size of sizes) {
    const fitting = Math.floor((room.width / size + GAP) / (usual + GAP));
    // At the last size, more lines may wrap if that saves a page.
    const most = Math.min(MOST_COLUMNS, Math.max(1, fitting + Number(size === smallest)));
    for (let count = 1; count <= most; count += 1) {
      const share = (room.width - (count - 1) * GAP * size) / count;
      if (count > 1 && share < NARROWEST * size) break;
      const width = Math.floor(Math.min(share, (widest + 1) * size));
      const own = heights(size, width);
      const isLastResort = !best && size === smallest;
      if (!isLastResort && own.some((it) => it > room.height)) continue;
      const pages = evenPages(own, room.height, count);
      if (!best || pages.length < best.pages.length) best = { size, width, pages };
      if (pages.length === 1) return best;
    }
  }
  return /** @type {Layout} */ (best);
}

/**
 * How long each of so many pages is shown, in milliseconds.
 * @param {number} pages
 */
export function timeForEach(pages) {
  return Math.max(SHORTEST_TURN, Math.min(LONGEST_TURN, ONCE_ROUND / pages));
}

/**
 * As few pages as the height allows, with columns that are about equally long.
 * @param {number[]} heights
 * @param {number} height
 * @param {number} count Columns on a page.
 */
function evenPages(heights, height, count) {
  const most = Math.ceil(columnsOf(heights, height).length / count) * count;
  let [tooLow, enough] = [0, height];
  while (enough - tooLow > 1) {
    const middle = (tooLow + enough) / 2;
    if (columnsOf(heights, middle).length <= most) enough = middle;
    else tooLow = middle;
  }
  const columns = columnsOf(heights, enough);
  const starts = [...columns.keys()].filter((at) => at % count === 0);
  return starts.map((at) => columns.slice(at, at + count));
}

/**
 * @param {number[]} heights
 * @param {number} height
 */
function columnsOf(heights, height) {
  /** @type {number[][]} */
  const columns = [];
  let used = Number.POSITIVE_INFINITY;
  for (const [line, own] of heights.entries()) {
    if (used + own > height) {
      columns.push([]);
      used = 0;
    }
    columns[columns.length - 1].push(line);
    used += own;
  }
  return columns;
}
