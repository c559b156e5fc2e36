// The list of turns, and saving it as a sheet.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { saveAs } from "../../shared/files.js";
import { _ } from "../../shared/words.js";
import { titleOf } from "../summary.js";
import { closeButton, lineCard } from "./forms.js";

/** @import {Panel} from "./panels.js" */

/** @type {Panel} */
export function turnsPanel(scribe, controls) {
  const { record, overview } = scribe;
  const rows = overview.rows.filter((row) => !row.entry?.unfinished).reverse();
  const items = rows.map(({ id, line, write }) => {
    const state = write?.refusal ? _("Refused") : _("Not saved yet");
    const mark = write && make("small", { class: "unsaved" }, state);
    const card = lineCard(line, record.names, ...titleOf(line, record.names), mark);
    const choose = () => controls.act(() => scribe.open(id));
    return make("li", {}, button(card, choose, { "data-line": `${line.kind} ${line.turn}` }));
  });
  const sheet = sheetButton(() => scribe.sheet);
  return [
    _("Turns"),
    make("p", {}, rows.length ? _("Tap a turn to see it, or to change it.") : _("None so far.")),
    make("ol", { class: "turns" }, ...items),
    scribe.hasBegun && make("small", {}, _("The turn that you have begun is not among them yet.")),
    make("div", { class: "row" }, closeButton(controls, _("Close")), sheet),
  ];
}

/**
 * Release 1 kept a game's queue under its id, with neither turns nor players, so it cannot be sent.
 * @type {Panel}
 */
export function olderPanel(scribe, controls) {
  const { store } = scribe.session;
  /** @type {{route: string, body: {line?: string}}[]} */
  const writes = store.get(scribe.game)?.writes ?? [];
  const lines = writes.map(({ route, body }) =>
    route === "turns" ? body.line : `# ${route} ${body.line ?? ""}`,
  );
  return [
    _("Not saved yet"),
    make("p", {}, _("Tap these in again, or save them and give the file to the organiser.")),
    make("ol", { class: "turns" }, ...lines.map((line) => make("li", {}, line))),
    sheetButton(() => `${lines.join("\n")}\n`),
    button(_("Discard"), () => controls.act(() => store.remove(scribe.game))),
    closeButton(controls, _("Close")),
  ];
}

/** @param {() => string} write */
export function sheetButton(write) {
  const save = () => saveAs(new Blob([write()], { type: "text/plain;charset=utf-8" }), "sheet.txt");
  return button(_("Save as a sheet"), save, { id: "sheet", class: "grow" });
}
