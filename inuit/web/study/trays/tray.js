// The tray beside the board, which shows the tool in hand.

import { byId, drawInto, make } from "../../shared/dom.js";
import { arrangeTray } from "./arrange.js";
import { askTray } from "./ask.js";
import { drawTray } from "./draw.js";
import { noteTray } from "./note.js";
import { playTray } from "./play.js";

/** @import {Board} from "../../shared/board.js" */
/** @import {Child} from "../../shared/dom.js" */
/** @import {Study} from "../study.js" */

/**
 * @typedef {object} Controls
 * @property {Study} study
 * @property {Board} board
 * @property {(change: () => unknown) => void} act Makes a change and draws, or says why not.
 */

/**
 * What a tray's function returns. The function also marks the board and sets its tap handlers.
 * @typedef {object} Tray
 * @property {string} title
 * @property {unknown} shows All that its content depends on. What is being typed is not among it.
 * @property {() => Child[]} content
 */

/** @type {Record<string, (controls: Controls, tool: any) => Tray>} */
const TRAYS = {
  play: playTray,
  note: noteTray,
  draw: drawTray,
  ask: askTray,
  arrange: arrangeTray,
};

const ONE_COLUMN = "(orientation: portrait), (max-width: 699px)";

/** Each tool that is taken up gets a tray of its own, whose buttons change that tool. */
const NUMBERS = new WeakMap();
let taken = 0;

/** @param {Controls} controls */
export function drawTool(controls) {
  const { tool } = controls.study;
  const element = byId("tray");
  const isNew = tool !== null && !NUMBERS.has(tool);
  if (isNew) NUMBERS.set(tool, ++taken);
  element.hidden = !tool;
  document.body.dataset.tool = tool?.kind ?? "";
  const tray = tool && TRAYS[tool.kind](controls, tool);
  drawInto(element, tool && [NUMBERS.get(tool), tray?.title, tray?.shows], () =>
    tray ? [make("h2", { id: "tray-title" }, tray.title), ...tray.content()] : [],
  );
  if (!isNew) return;
  element.querySelector("textarea")?.focus({ preventScroll: true });
  if (matchMedia(ONE_COLUMN).matches) {
    element.scrollIntoView({ block: "nearest" }); // There it lies below the board.
  }
}
