// A round's tables, each with its slip to type or its results.

import { button } from "../../shared/controls.js";
import { drawEach, drawInto, make } from "../../shared/dom.js";
import { field, hint, row } from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { childButton, PRESENCE } from "../panels/child.js";
import { handOut } from "../panels/links.js";
import { pointsText, tablePanel, verdictButton } from "../panels/results.js";
import { nameOf } from "../slips.js";
import { pointsField, save } from "./typing.js";

/** @import {RoundView, TableView} from "../../shared/python.js" */
/** @import {At} from "../panels/results.js" */
/** @import {Slips} from "../slips.js" */
/** @import {Controls} from "../view.js" */

/** @typedef {At & {isLatest: boolean, marks: string[], groups: string[]}} Card */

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
  slips.dropSaved(round);
  // A scribe's turns change only the line that tells of them, so typing is not disturbed.
  const cards = round.tables.map((table) => ({
    round: round.round,
    table: {
      ...table,
      game: /** @type {TableView["game"]} */ (table.game && { id: table.game.id }),
    },
    isLatest,
    marks: table.players.map(
      (it) => (isLatest && !table.fish && known.get(it.entrant)?.presence) || "",
    ),
    groups: [
      ...new Set(byGroup ? table.players.flatMap((it) => known.get(it.entrant)?.group ?? []) : []),
    ],
  }));
  drawEach(list, cards, (card) => [cardOf(controls, slips, card)]);
  for (const [at, table] of round.tables.entries()) {
    const name = nameOf(round.round, table);
    const status = slips.sending.has(name) ? _("Saving...") : statusOf(table);
    const problem = slips.problems.get(name) ?? "";
    const [statusLine, problemLine] = list.children[at].querySelectorAll("[data-live]");
    drawInto(statusLine, status, () => [status]);
    drawInto(problemLine, problem, () => [problem]);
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
  const { round, table } = card;
  const title = _("Table {table}", { table: table.table });
  const isTyped = !table.slip && table.players.length > 1;
  const typeHead = (/** @type {Event} */ event) =>
    slips.type(round, table, "head", /** @type {HTMLInputElement} */ (event.target).value);
  const head = {
    id: `head-${table.table}`,
    value: slips.typed(round, table).head,
    oninput: typeHead,
  };
  const attributes = {
    class: `card stack ${table.disputed ? "disputed" : table.fish ? "done" : ""}`,
    "aria-label": title,
    onsubmit: (/** @type {Event} */ event) => {
      event.preventDefault();
      if (isTyped) save(controls, slips, card);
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
    table.slip_head_fits === true && hint(_("The head on the slip is the record's.")),
    table.slip_head_fits === false &&
      make("p", { class: "warning" }, _("The head on the slip is not in the record.")),
    table.trouble && make("p", { class: "warning" }, table.trouble),
    table.disputed && make("p", { class: "warning" }, _("Slip and record disagree. Which counts?")),
    table.disputed &&
      row(verdictButton(controls, card, "record"), verdictButton(controls, card, "slip")),
    make("p", { class: "warning", role: "alert", "data-live": "" }),
    table.players.length > 1 &&
      row(
        isTyped && make("button", { class: !table.fish && "main" }, _("Save the slip")),
        scribeButton(controls, card),
        button(_("Change..."), () => tablePanel(controls, card)),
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
      isTyped && make("td", {}, ...pointsField(controls, slips, card, seat)),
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
function scribeButton(controls, { round, table, isLatest }) {
  const { desk, run } = controls;
  const title = `${desk.day?.round(round)?.title}, ${_("Table {table}", { table: table.table })}`;
  const scope = isLatest
    ? { tournament: desk.day?.id, place: table.table }
    : { game: table.game?.id };
  const hand = () =>
    run(() => handOut(controls, title, [_("Scribe"), { role: "scribe", ...scope }]));
  return Boolean(table.game || (isLatest && !table.fish)) && button(_("Scribe"), hand);
}
