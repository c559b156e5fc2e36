// Small pictures, from the drawings that art.svg puts into a page.

import { make } from "./dom.js";

/** @import {SceneView} from "./python.js" */
/** @import {Tub} from "./types.js" */

const MOST_FISH_DRAWN = 30;

/** The pictures of the box that the page is about. */
export const symbols = { figure: "face", choice: "question" };

/**
 * Makes every figure and die on the page look as in one box.
 * @param {string} figure
 * @param {string} choice
 */
export function showSymbols(figure, choice) {
  Object.assign(symbols, { figure, choice: choice.split(" ")[0] });
  for (const [kind, drawing] of Object.entries(symbols)) {
    for (const reference of document.querySelectorAll(`use[data-${kind}]`)) {
      const pattern = reference.getAttribute(`data-${kind}`) ?? "";
      reference.setAttribute("href", pattern.replace("*", drawing));
    }
  }
}

/** @param {string} drawing */
export function icon(drawing) {
  const box = drawing.startsWith("figure") ? "-42 -42 84 84" : "-34 -34 68 68";
  const picture = make("use", { href: `#${drawing}` });
  return make("svg", { class: "icon", viewBox: box, "aria-hidden": "true" }, picture);
}

/**
 * Makes the dice of art.svg show a roll. Dots that nobody saw are a question mark.
 * @param {Element} dice
 * @param {SceneView["roll"]} roll
 */
export function showDice(dice, roll) {
  dice.toggleAttribute("data-none", !roll);
  if (!roll) return;
  const [symbol, white, blue, sign] = roll;
  /** @type {[part: string, drawing: string, y: number][]} */
  const parts = [
    [".symbol", `sign-${symbol}`, -11],
    [".white", `row-${white ?? "unseen"}`, 31],
    [".sign", sign ?? "pips-0", blue === 0 ? 0 : -11],
    [".blue", `${sign ? "row" : "pips"}-${blue ?? "unseen"}`, sign ? 31 : 0],
  ];
  for (const [part, drawing, y] of parts) {
    dice.querySelector(part)?.setAttribute("href", `#${drawing}`);
    dice.querySelector(part)?.setAttribute("y", String(y));
  }
  dice.querySelector(".blue-die")?.setAttribute("display", blue !== 0 || sign ? "inline" : "none");
}

/**
 * A fish for each that a tub or a catch holds.
 * @param {Tub} tub
 * @param {Tub} [unsaved] How many of them are marked as waiting.
 */
export function fishes(tub, unsaved = [0, 0]) {
  return ["big", "small"].flatMap((size, kind) => {
    const count = Math.min(tub[kind], MOST_FISH_DRAWN);
    return Array.from({ length: count }, (_fish, number) => {
      const look = number < count - unsaved[kind] ? size : `${size} unsaved`;
      const picture = make("use", { href: "#fish" });
      return make("svg", { class: look, viewBox: "-31 -20 62 40", "aria-hidden": "true" }, picture);
    });
  });
}
