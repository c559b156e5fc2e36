// The tray for setting up a position.

import { button, player } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { form, hint, labelled, row, select } from "../../shared/fields.js";
import { icon } from "../../shared/pictures.js";
import { _ } from "../../shared/words.js";
import { paint, saveArrangement } from "../tools/arranging.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {ArrangeTool} from "../types.js" */
/** @import {Controls, Tray} from "./tray.js" */

const MOST_FISH = 999;

/**
 * @param {Controls} controls
 * @param {ArrangeTool} tool
 * @returns {Tray}
 */
export function arrangeTray(controls, tool) {
  const { study, board, act } = controls;
  const { names } = study.stepper.lesson;
  const seats = [...names.keys()].filter((seat) => tool.scene.figures[seat] >= 0);
  const set = (/** @type {string} */ part) => (/** @type {unknown} */ value) =>
    act(() => Object.assign(tool, { [part]: value }));
  const brush = (/** @type {ArrangeTool["brush"]} */ value, /** @type {Child[]} */ label) =>
    button(label, () => set("brush")(value), { "aria-pressed": String(tool.brush === value) });
  const choice = (
    /** @type {string} */ label,
    /** @type {"seat" | "white" | "blue"} */ part,
    /** @type {string[][]} */ options,
  ) => labelled(label, select(options, tool[part], set(part), { id: part }));
  const { white, blue } = study.view;
  const hasBlue = Object.keys(blue).length > 0;
  board.show(tool.scene);
  board.offer(() => true);
  board.onHole = (hole) => act(() => paint(tool, hole, board));
  const content = () => [
    hint(_("Choose something, and tap the board. The position becomes a branch.")),
    row(
      brush("o", [icon("hole-o"), _("open")]),
      brush("f", [icon("crystal"), _("frozen")]),
      brush("melt", [icon("drop"), _("melting floe")]),
      ...seats.map((seat) => brush(seat, player(names, seat))),
    ),
    form(
      () => act(() => saveArrangement(study, tool, board)),
      make(
        "div",
        { class: "counts" },
        ...["", _("Big fish"), _("Small fish")].map((it) => make("span", {}, it)),
        ...[...names.keys()].flatMap((seat) => tubFields(controls, tool, seat)),
      ),
      make(
        "div",
        { class: "fields" },
        choice(_("Whose turn"), "seat", [
          ["", _("As in the game")],
          ...seats.map((seat) => [String(seat), names[seat]]),
        ]),
        choice(_("White die"), "white", [["", _("Not rolled yet")], ...Object.entries(white)]),
        Boolean(tool.white) && hasBlue && choice(_("Blue die"), "blue", Object.entries(blue)),
      ),
      row(
        make("button", { class: "main" }, _("Keep the position")),
        button(_("Cancel"), () => act(() => Object.assign(study, { tool: null }))),
      ),
    ),
  ];
  return { title: _("Set up a position"), shows: [tool.brush, Boolean(tool.white)], content };
}

/**
 * @param {Controls} controls
 * @param {ArrangeTool} tool
 * @param {number} seat
 */
function tubFields({ study, act }, { scene }, seat) {
  const { names } = study.stepper.lesson;
  const fields = [_("Big fish"), _("Small fish")].map((size, kind) =>
    make("input", {
      type: "number",
      min: 0,
      max: MOST_FISH,
      value: scene.tubs[seat][kind],
      "aria-label": `${names[seat]}: ${size}`,
      oninput: ({ target }) => {
        if (!(target instanceof HTMLInputElement) || !target.checkValidity()) return;
        act(() => scene.tubs[seat].splice(kind, 1, Number(target.value)));
      },
    }),
  );
  return [make("span", {}, ...player(names, seat)), ...fields];
}
