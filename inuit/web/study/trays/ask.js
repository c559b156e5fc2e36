// The tray for a teacher's own question.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { form, hint, labelled, row, select, textArea } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { saveQuestion } from "../tools/annotating.js";

/** @import {AskTool} from "../types.js" */
/** @import {Controls, Tray} from "./tray.js" */

const WAYS = [
  ["one", _("Tapping one of the right holes")],
  ["all", _("Tapping all the right holes")],
  ["words", _("Typing a word or a number")],
];
const MOMENTS = [
  ["roll", _("Before the move")],
  ["whole", _("After the move")],
];

/**
 * @param {Controls} controls
 * @param {AskTool} tool
 * @returns {Tray}
 */
export function askTray({ study, board, act }, tool) {
  const { stepper } = study;
  const nameOf = (/** @type {number} */ hole) => board.name(hole);
  const set = (/** @type {string} */ part) => (/** @type {unknown} */ value) =>
    act(() => Object.assign(tool, { [part]: value }));
  const { holes, by, isNew } = tool;
  const isByHoles = by !== "words";
  board.offer(() => isByHoles, holes);
  board.mark("right", isByHoles ? holes : []);
  board.onHole = (hole) =>
    set("holes")(holes.includes(hole) ? holes.filter((it) => it !== hole) : [...holes, hole]);
  const hasRoll = stepper.frames.some(
    (it) => it.entry === stepper.frame.entry && it.kind === "roll",
  );
  const move = (/** @type {string} */ kind) => act(() => stepper.goWithin(kind));
  const chosen = holes.length
    ? _("Right: {answers}", { answers: holes.map(nameOf).join(", ") })
    : _("Now tap the right holes on the board. With none, the question is only shown.");
  const content = () => [
    form(
      () => act(() => saveQuestion(study, tool, nameOf)),
      textArea(_("Your question"), tool.text, set("text"), { rows: 2 }),
      make(
        "div",
        { class: "fields" },
        isNew &&
          hasRoll &&
          labelled(_("Ask it"), select(MOMENTS, stepper.frame.kind, move, { id: "moment" })),
        labelled(_("A child answers by"), select(WAYS, by, set("by"), { id: "way" })),
      ),
      isByHoles
        ? hint(chosen)
        : textArea(_("Right answers, one on each line"), tool.answers, set("answers"), { rows: 2 }),
      row(
        make("button", { class: "main" }, _("Keep the question")),
        !isNew && button(_("Remove"), () => act(() => saveQuestion(study, null, nameOf))),
        button(_("Cancel"), () => act(() => Object.assign(study, { tool: null }))),
      ),
    ),
  ];
  return { title: _("Question"), shows: [by, holes], content };
}
