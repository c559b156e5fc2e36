// Rolls and catches: whether the dice are unusual, the pages for a class, and the tables.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { card, hint, named, paragraphs, row, tick } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { openPrintout, saveButton } from "../files.js";
import { answerTo, dayPicker, warnings } from "./across.js";

/** @import {StatisticsView} from "../../shared/python.js" */
/** @import {StepView} from "../view.js" */

/** @type {StepView} */
export function diceView(controls) {
  const { desk, run } = controls;
  const { across } = desk;
  const picker = dayPicker(controls, false);
  const query = () => across.gamesQuery(desk.tournaments);
  const path = () => (query() === null ? null : `statistics?${query()}`);
  const everything = tick(
    _("All stored games, also those outside tournaments"),
    { checked: across.choices.wholeStore },
    (wholeStore) => {
      across.choose({ wholeStore });
      controls.draw();
    },
  );

  function tools() {
    const label = _("Open the charts for a class");
    const worksheet = _("Print a worksheet");
    const open = () => run(() => openPrintout(label, `statistics/page?${query()}`));
    const save = (/** @type {string} */ text, /** @type {string} */ more) =>
      saveButton(controls, text, `tables?${query()}&${more}`, "tables.zip");
    return row(
      button(label, open, { class: "main" }),
      button(worksheet, () => run(() => openPrintout(worksheet, `worksheet?${query()}`))),
      save(_("Save the tables for Excel"), "excel=true"),
      save(_("Save the tables without names"), "anonymous=true"),
    );
  }

  const answer = answerTo(controls, path, (/** @type {StatisticsView} */ found) => [
    ...warnings(found.refused),
    make("p", {}, found.summary),
    ...found.warnings.map((it) => hint(it.message)),
    make("div", { id: "verdict", class: "stack doubts" }, ...paragraphs(found.verdict)),
    found.games > 0 && tools(),
    ...found.rows.map(table),
    ...found.remarks.map(hint),
  ]);
  const draw = () => {
    everything.toggleAttribute("hidden", !desk.tournaments.length);
    picker.element.toggleAttribute("hidden", query() === "");
    picker.draw();
    answer.draw();
  };
  return {
    content: [card(_("Dice and catches"), everything, picker.element, answer.element)],
    draw,
  };
}

/** @param {string[][]} rows */
function table([headings, ...rows]) {
  const line = (/** @type {string[]} */ [name, ...cells]) =>
    make("tr", {}, make("td", {}, named(name)), ...cells.map((it) => make("td", {}, it)));
  const head = make("thead", {}, make("tr", {}, ...headings.map((it) => make("th", {}, it))));
  const whole = make("table", { class: "tallies" }, head, make("tbody", {}, ...rows.map(line)));
  return make(
    "div",
    { class: "wide", tabindex: 0, role: "group", "aria-label": headings[0] },
    whole,
  );
}
