// The standings, of everyone or of each age group.

import { button } from "../../shared/controls.js";
import { drawInto, make } from "../../shared/dom.js";
import { card, hint, named, paragraphs, row } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { printButton } from "../files.js";

/** @import {StandingsView} from "../../shared/python.js" */
/** @import {Controls, StepView} from "../view.js" */

/** @type {StepView} */
export function standingsView(controls) {
  const { element, draw } = rankings(controls);
  const tools = row(
    printButton(controls, _("Print the standings"), "standings"),
    hint(_("Click a name to see how its rank comes about.")),
  );
  return { content: [card(_("Standings"), tools, element)], draw };
}

/** @param {Controls} controls */
export function rankings(controls) {
  const element = make("div", { id: "standings", class: "stack" });
  const draw = () => {
    const { tables = [], key = [] } = controls.desk.day?.standings ?? {};
    drawInto(element, [tables, key], () => [
      ...tables.flatMap((it) => tableOf(controls, it)),
      ...key.map(hint),
    ]);
  };
  return { element, draw };
}

/**
 * @param {Controls} controls
 * @param {StandingsView["tables"][0]} ranking
 */
function tableOf({ desk, run }, { title, entrants, rows }) {
  const explain = async (/** @type {number} */ at) => {
    const { explanation } = await backend.get(
      `${desk.day?.path}/standings?explain=${entrants[at]}`,
    );
    tell(rows[at + 1][1], ...paragraphs(explanation));
  };
  return rankingTable(title, rows, (at) => run(() => explain(at)));
}

/**
 * @param {string | null} title
 * @param {string[][]} rows Headings, and then each child's cells, of which the second is her name.
 * @param {(at: number) => unknown} onName Is given the place of a child whose name is clicked.
 */
export function rankingTable(title, [headings, ...rows], onName) {
  const line = (/** @type {string[]} */ cells, /** @type {number} */ at) => {
    const name = button(named(cells[1]), () => onName(at), { class: "name" });
    return make(
      "tr",
      {},
      ...cells.map((cell, column) => make("td", {}, column === 1 ? name : cell)),
    );
  };
  const head = make("thead", {}, make("tr", {}, ...headings.map((it) => make("th", {}, it))));
  const table = make("table", { class: "ranking" }, head, make("tbody", {}, ...rows.map(line)));
  return [title && make("h3", {}, title), make("div", { class: "wide" }, table)];
}
