// A round's tables, each with its slip to type or its results.

import { button } from "../../shared/controls.js";
import { drawEach, drawInto, make } from "../../shared/dom.js";
import { field, hint, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { shownTable } from "../day.js";
import { childButton, PRESENCE } from "../panels/child.js";
import { handOut } from "../panels/links.js";
import { pointsText, tablePanel, verdictButton } from "../panels/results.js";
import { hasFields, nameOf } from "../slips.js";
import { fillFields, pointsField, save, saveButton, unsavedNote } from "./typing.js";

/** @import {RoundView, TableView} from "../../shared/python.js" */
/** @import {ShownTable} from "../day.js" */
/** @import {Slips} from "../slips.js" */
/** @import {Controls} from "../view.js" */

/** @typedef {{table: ShownTable, isLatest: boolean, marks: string[], groups: string[]}} Card */

/**
 * @param {Controls} controls
 * @param {Element} list
 * @param {RoundView} round
 * @param {boolean} isLatest
 */
export function drawTables(controls, list, round, isLatest) {
  const slips = /** @type {Slips} */ (controls.desk.slips);
  const entrants = controls.desk.day?.tournament?.entrants ?? [];
  const known = new Map(entrants.map((it) => [it.entrant, it]));
  const byGroup = controls.desk.day?.tournament?.settings?.groups_separate;
  // A scribe's turns change only the line that tells of them, so typing is not disturbed.
  const cards = round.tables.map((table) => ({
    table: shownTable(round.round, table),
    isLatest,
    marks: table.players.map(
      (it) => (isLatest && !table.fish && known.get(it.entrant)?.presence) || "",
    ),
    groups: [
      ...new Set(byGroup ? table.players.flatMap((it) => known.get(it.entrant)?.group ?? []) : []),
    ],
  }));
  drawEach(list, cards, (card) => [cardOf(controls, slips, card)]);
  for (const [at, { table }] of cards.entries()) {
    const [name, card] = [nameOf(table), list.children[at].children[0]];
    slips.dropSaved(table);
    fillFields(card, slips, table);
    const isSending = slips.sending.has(name);
    const leftOver = isSending ? {} : slips.leftOver(table);
    const hasLeftOver = Object.keys(leftOver).length > 0;
    const status = isSending ? _("Saving...") : statusOf(round.tables[at]);
    const isTaken = hasLeftOver && table.slip;
    const problem = isTaken ? _("This table has a slip already.") : slips.problems.get(name);
    const [statusLine, problemLine] = card.querySelectorAll("[data-live]");
    drawInto(statusLine, status, () => [status]);
    drawInto(problemLine, [problem, leftOver], () => [
      problem && make("p", { class: "warning" }, problem),
      hasLeftOver && unsavedNote(controls, name, leftOver),
    ]);
    card.classList.toggle("disputed", table.disputed || hasLeftOver);
    card.classList.toggle("done", Boolean(table.fish) && !table.disputed && !hasLeftOver);
  }
}

/** @param {TableView} table */
function statusOf({ kind, game, players, disputed }) {
  if (disputed && kind === "slip") return _("For now, the slip counts");
  if (disputed) return _("For now, the record counts");
  if (kind) return kind === "slip" ? _("The slip counts") : _("The record counts");
  if (game?.end) return _("The game is over");
  if (game) return game.started ? _("Turn {turn}", { turn: game.turn }) : _("A scribe has begun");
  return players.length > 1 ? _("No result yet") : _("Does not play");
}

/**
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {Card} card
 */
function cardOf(controls, slips, card) {
  const { table } = card;
  const title = _("Table {table}", { table: table.table });
  const isTyped = hasFields(table);
  const typeHead = (/** @type {Event} */ event) =>
    slips.type(table, "head", /** @type {HTMLInputElement} */ (event.target).value);
  const head = {
    id: `head-${table.table}`,
    value: slips.fieldsOf(table).head,
    oninput: typeHead,
  };
  const attributes = {
    class: "card stack",
    "aria-label": title,
    onsubmit: (/** @type {Event} */ event) => {
      event.preventDefault();
      if (isTyped) save(controls, slips, table);
    },
  };
  return make(
    "form",
    attributes,
    row(
      make("h3", { class: "grow" }, [title, ...card.groups].join(" · ")),
      make("small", { "data-live": "" }),
    ),
    table.players.length > 0 && pointsTable(controls, slips, card, isTyped),
    isTyped && table.game && field(_("Head on the slip"), "head", head),
    table.slip_head_fits === true &&
      hint(
        table.isHeadOld
          ? _("The record has gone on since the head on the slip.")
          : _("The head on the slip is the record's."),
      ),
    table.slip_head_fits === false &&
      make("p", { class: "warning" }, _("The head on the slip is not in the record.")),
    table.trouble && make("p", { class: "warning" }, table.trouble),
    table.disputed && make("p", { class: "warning" }, _("Slip and record disagree. Which counts?")),
    table.disputed &&
      row(verdictButton(controls, table, "record"), verdictButton(controls, table, "slip")),
    make("div", { class: "stack", role: "alert", "data-live": "" }),
    table.players.length > 1 &&
      row(
        isTyped && saveButton(controls, slips, table),
        scribeButton(controls, card),
        button(_("Change..."), () => tablePanel(controls, table)),
        button(_("Type up the sheet"), () =>
          controls.go({ step: `round-${table.round}-table-${table.table}` }),
        ),
      ),
  );
}

/**
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {Card} card
 * @param {boolean} isTyped
 */
function pointsTable(controls, slips, card, isTyped) {
  const { players, slip, record, kind, left_out } = card.table;
  const cell = (/** @type {number | null} */ points, /** @type {string} */ source) =>
    make("td", { class: source === kind ? "counts" : null }, pointsText(points));
  const rows = players.map((player, seat) => {
    const isGone = ["absent", "withdrawn"].includes(card.marks[seat]);
    const name = [
      childButton(controls, player),
      isGone && make("small", {}, PRESENCE[card.marks[seat]]),
    ];
    return make(
      "tr",
      { class: left_out.includes(player.entrant) && "left-out" },
      make("th", { scope: "row" }, ...name),
      record && cell(record[seat], "record"),
      slip && cell(slip[seat], "slip"),
      isTyped && make("td", {}, ...pointsField(controls, slips, card.table, seat)),
    );
  });
  const headings = [_("Name"), _("Record"), _("Slip")].map((it) =>
    make("th", { scope: "col" }, it),
  );
  return make(
    "table",
    {},
    record && make("thead", {}, make("tr", {}, ...headings)),
    make("tbody", {}, ...rows),
  );
}

/**
 * A table's link follows the rounds. For an earlier round, only a link to its game leads there.
 * @param {Controls} controls
 * @param {Card} card
 */
function scribeButton(controls, { table, isLatest }) {
  const { desk, run } = controls;
  const title = `${desk.day?.round(table.round)?.title}, ${_("Table {table}", { table: table.table })}`;
  const scope = isLatest ? { tournament: desk.day?.id, place: table.table } : { game: table.game };
  const hand = () =>
    run(() => handOut(controls, title, [_("Scribe"), { role: "scribe", ...scope }]));
  return Boolean(table.game || (isLatest && !table.fish)) && button(_("Scribe"), hand);
}
