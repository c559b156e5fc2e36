// The tray for a turn's notes.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { form, hint, row, textArea } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { saveNote } from "../tools/annotating.js";

/** @import {NoteTool} from "../types.js" */
/** @import {Controls, Tray} from "./tray.js" */

/**
 * @param {Controls} controls
 * @param {NoteTool} tool
 * @returns {Tray}
 */
export function noteTray({ study, act }, tool) {
  const notes = study.stepper.frame.notes ?? [];
  const take = (/** @type {NoteTool | null} */ next) => () =>
    act(() => Object.assign(study, { tool: next }));
  // While something is typed, no button may put another note in its place.
  const offered = tool.number === null && !tool.text.trim() ? notes : [];
  const listed = offered.map(([number, text]) =>
    make(
      "li",
      {},
      make("p", {}, text),
      button(_("Change"), take({ kind: "note", number, text })),
      button(_("Remove"), () => act(() => saveNote(study, { number, text: "" }))),
    ),
  );
  const list = make("ul", { class: "lines" }, ...listed);
  const type = (/** @type {string} */ text) => {
    list.toggleAttribute("hidden", Boolean(text.trim()));
    act(() => Object.assign(tool, { text }));
  };
  const label = tool.number === null ? _("A new note") : _("The note");
  const content = () => [
    form(
      () => act(() => saveNote(study, tool)),
      textArea(label, tool.text, type, { rows: 3 }),
      row(make("button", { class: "main" }, _("Keep the note")), button(_("Cancel"), take(null))),
    ),
    study.place.at_roll && hint(_("It will be shown after the move. To ask first, use Question.")),
    list,
    notes.length > 0 &&
      hint(_("The record keeps a note's earlier words, unless you save it with names hidden.")),
  ];
  return { title: _("Note"), shows: notes, content };
}
