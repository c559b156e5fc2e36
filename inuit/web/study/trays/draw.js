// The tray for arrows and rings.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { tapToDraw, toggleMark } from "../tools/annotating.js";

/** @import {DrawTool} from "../types.js" */
/** @import {Controls, Tray} from "./tray.js" */

/**
 * @param {Controls} controls
 * @param {DrawTool} tool
 * @returns {Tray}
 */
export function drawTray({ study, board, act }, tool) {
  const nameOf = (/** @type {number} */ hole) => board.name(hole);
  const { arrows = [], rings = [] } = study.stepper.frame;
  const isBlank = arrows.length + rings.length === 0;
  board.offer(() => true);
  board.mark("pointed", tool.from === null ? [] : [tool.from]);
  board.onHole = (hole) => act(() => tapToDraw(study, tool, hole, nameOf));
  board.onDrag = (from, to) =>
    act(() => {
      tool.from = null;
      return toggleMark(study, [from, to], nameOf);
    });
  const shape = (/** @type {DrawTool["shape"]} */ chosen, /** @type {string} */ label) =>
    button(label, () => act(() => Object.assign(tool, { shape: chosen, from: null })), {
      "aria-pressed": String(tool.shape === chosen),
    });
  const how =
    tool.shape === "ring"
      ? _("Tap a hole to ring it. Tap it again to take the ring away.")
      : _(
          "Drag from hole to hole, or tap one and then the other. The same again takes the arrow away.",
        );
  const content = () => [
    row(
      shape("arrow", _("Arrow")),
      shape("ring", _("Ring")),
      button(_("Wipe"), () => act(() => toggleMark(study, null, nameOf)), { disabled: isBlank }),
      button(_("Done"), () => act(() => Object.assign(study, { tool: null })), { class: "main" }),
    ),
    make("p", {}, how),
  ];
  return { title: _("Draw"), shows: [tool.shape, isBlank], content };
}
