// A round's tables, each with its slip to type or its results.

import { button } from "../../shared/controls.js";
import { byId, drawEach, drawInto, make } from "../../shared/dom.js";
import { notify } from "../../shared/page.js";
import { _ } from "../../shared/words.js";
import { whyNot } from "../change.js";
import { field, hint, paragraphs, row } from "../fields.js";
import { childButton, PRESENCE } from "../panels/child.js";
import { handOut } from "../panels/links.js";
import { ask, closePanel } from "../panels/panel.js";
import {
  POINTS_FIELD,
  pointsText,
  tableChange,
  tablePanel,
  verdictButton,
  withNames,
} from "../panels/results.js";
import { DID_NOT_PLAY, nameOf, nextSlip, pointsIn } from "../slips.js";

/** @import {Round, Table} from "../../shared/tournament.js" */
/** @import {At} from "../panels/results.js" */
/** @import {Slips} from "../slips.js" */
/** @import {Controls} from "../view.js" */

/** @typedef {At & {isLatest: boolean, marks: string[], groups: string[]}} Card */

/**
 * @param {Controls} controls
 * @param {Element} list
 * @param {Round} round
 * @param {boolean} isLatest
 */
export function drawTables(controls, list, round, isLatest) {
  const slips = /** @type {Slips} */ (controls.desk.slips);
  const entrants = controls.desk.day?.tournament?.entrants ?? [];
  const known = new Map(entrants.map((it) => [it.entrant, it]));
  const byGroup = controls.desk.day?.tournament?.settings.groups_separate;
  slips.dropSaved(round);
  // A scribe's turns change only the line that tells of them, so typing is not disturbed.
  const cards = round.tables.map((table) => ({
    round: round.round,
    table: { ...table, game: /** @type {Table["game"]} */ (table.game && { id: table.game.id }) },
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

/** @param {Table} table */
function statusOf({ kind, game, players, disputed }) {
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
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {Card} card
 * @param {number} seat
 */
function pointsField(controls, slips, card, seat) {
  const { round, table } = card;
  const { label } = table.players[seat];
  const keep = () => slips.type(round, table, seat, input.value);
  const input = /** @type {HTMLInputElement} */ (
    make("input", {
      ...POINTS_FIELD,
      id: fieldId(table, seat),
      "aria-label": _("Points of {name}", { name: label }),
      value: slips.typed(round, table).points[seat],
      oninput: keep,
    })
  );
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    // Enter stops at every field, dashes too, so that whoever types blind stays in step.
    const next = document.getElementById(
      seat + 1 < table.players.length ? fieldId(table, seat + 1) : `head-${table.table}`,
    );
    if (typeof pointsIn([input.value]) === "number") return;
    if (next) focus(next);
    else save(controls, slips, card);
  });
  const toggle = () => {
    input.value = input.value === DID_NOT_PLAY ? "" : DID_NOT_PLAY;
    keep();
  };
  const title = _("{name} did not play", { name: label });
  return [
    input,
    button(DID_NOT_PLAY, toggle, { class: "dash", tabindex: -1, title, "aria-label": title }),
  ];
}

/**
 * Sends a slip once it is whole. If it has points for a child who is not there, it asks first.
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {Card} card
 */
function save(controls, slips, card) {
  const { round, table } = card;
  const [name, typed] = [nameOf(round, table), slips.typed(round, table)];
  const points = pointsIn(typed.points);
  if (slips.sending.has(name)) return;
  if (typeof points === "number") {
    slips.problems.set(
      name,
      _("Type a number for {name}, or a dash.", { name: table.players[points].label }),
    );
    controls.draw();
    return focus(byId(fieldId(table, points)));
  }
  const slip = { points, game_head: typed.head };
  const gone = table.players.filter(
    (it, seat) => table.left_out.includes(it.entrant) && points[seat] !== null,
  );
  if (!gone.length) return send(controls, slips, card, slip);
  ask(controls, {
    title: _("Points for {names}?", { names: gone.map((it) => it.label).join(", ") }),
    content: paragraphs([
      withNames(table, points),
      _(
        "You have given points to a child who is marked as not there. If the child did not play, cancel and type a dash.",
      ),
    ]),
    confirm: _("Save the slip"),
    send: async () => {
      closePanel();
      await send(controls, slips, card, slip);
    },
  });
}

/**
 * Sends a slip, and goes on to the next one at once.
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {Card} card
 * @param {object} slip
 */
async function send({ desk, draw, done }, slips, card, slip) {
  const { round, table } = card;
  const name = nameOf(round, table);
  const next = nextSlip(desk.day?.round(round)?.tables ?? [], table.table);
  focus(byId(next ? fieldId(next, 0) : "next"));
  if (slips.problems.delete(name)) notify();
  slips.sending.add(name);
  draw();
  try {
    await tableChange(desk, "results", card, ["slip"])(slip);
    if (!card.isLatest) await desk.load();
  } catch (error) {
    slips.problems.set(name, whyNot(error));
    notify(`${_("Table {table}", { table: table.table })}: ${whyNot(error)}`);
  } finally {
    slips.sending.delete(name);
    done();
  }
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

/**
 * @param {Table} table
 * @param {number} seat
 */
function fieldId({ table }, seat) {
  return `points-${table}-${seat}`;
}

/** @param {HTMLElement} element */
function focus(element) {
  element.focus();
  if (element instanceof HTMLInputElement) element.select();
}
