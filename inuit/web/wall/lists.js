// Measures a list of names in the wall's room, and draws its pages.

import { make } from "../shared/dom.js";
import { GAP, layOut } from "./paging.js";

/** @import {Line, List} from "./programme.js" */

/** In hundredths of the screen's height. The last is 32 pixels on a screen of 1080. */
const SIZES = [6.4, 5.6, 4.9, 4.3, 3.8, 3.4, 3];
const SIZES_FOR_WINNERS = [10, 8, ...SIZES];
const SMALLEST = 16;
const TRIAL_SIZE = 40;

/** A hundredth of the screen's height; on an upright screen, what that would be lying down. */
function unit() {
  return Math.max(
    Math.min(innerHeight, innerWidth * 0.75) / 100,
    SMALLEST / SIZES[SIZES.length - 1],
  );
}

/**
 * Returns a function for each page, which draws it.
 * @param {HTMLElement} room
 * @param {List} list
 */
export function listPages(room, list) {
  const trial = /** @type {HTMLElement} */ (columnOf(list, list.lines));
  const measured = (
    /** @type {number} */ size,
    /** @type {string} */ width,
    /** @type {string} */ look,
  ) => {
    Object.assign(trial.style, { fontSize: `${size}px`, width });
    trial.dataset.trial = look;
    return [...trial.children].map((it) => it.getBoundingClientRect());
  };
  room.append(trial);
  const { size, width, pages } = layOut(
    {
      widths: measured(TRIAL_SIZE, "", "unwrapped").map((it) => it.width / TRIAL_SIZE),
      heights: (size, width) => measured(size, `${width}px`, "wrapped").map((it) => it.height),
    },
    { width: room.clientWidth, height: room.clientHeight - 1 },
    (list.kind === "winners" ? SIZES_FOR_WINNERS : SIZES).map((it) => it * unit()),
  );
  trial.remove();
  return pages.map((columns) => () => {
    const page = /** @type {HTMLElement} */ (make("div", { class: `columns of-${list.kind}` }));
    Object.assign(page.style, { fontSize: `${size}px`, gap: `${GAP * size}px` });
    for (const places of columns) {
      const column = /** @type {HTMLElement} */ (
        columnOf(
          list,
          places.map((it) => list.lines[it]),
        )
      );
      column.style.width = `${width}px`;
      page.append(column);
    }
    return page;
  });
}

/**
 * @param {List} list
 * @param {Line[]} lines
 */
function columnOf({ kind }, lines) {
  const items = lines.map(({ before, name, after }) =>
    make(
      "li",
      { "data-rank": before || null },
      before && make("span", { class: "before" }, before),
      make("bdi", { class: "name" }, name),
      after && make("b", { class: "after" }, after),
    ),
  );
  return make("ol", { class: `list ${kind}` }, ...items);
}
