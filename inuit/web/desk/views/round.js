// A round: what to print, its clock, who has no seat, and its tables.

import { button } from "../../shared/controls.js";
import { drawInto, make } from "../../shared/dom.js";
import { field, hint, paragraphs, row } from "../../shared/fields.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { roundIn } from "../day.js";
import { printButton } from "../files.js";
import { addChildButton, childButton, presenceButton } from "../panels/child.js";
import { codesButton, wallButton } from "../panels/links.js";
import { ask } from "../panels/panel.js";
import { seatAgainPanel, seatPanel, unseatPanel } from "../panels/seats.js";
import { drawTables } from "./tables.js";

/** @import {RoundView} from "../../shared/python.js" */
/** @import {Day} from "../day.js" */
/** @import {Controls, StepView} from "../view.js" */

const USUAL_MINUTES = 25;
const LONGEST_CLOCK = 240;

/** @type {StepView} */
export function roundView(controls) {
  const day = /** @type {Day} */ (controls.desk.day);
  const number = roundIn(controls.desk.step);
  const [title, clock] = [make("h2", { class: "grow" }), make("b", { id: "clock", role: "timer" })];
  const [tools, seats, unmet] = [row(), make("div", { class: "stack" }), make("div")];
  const tables = make("ol", { id: "tables", class: "tables" });

  function draw() {
    const round = day.round(number);
    if (!round) return;
    const isLatest = round === day.tournament?.latest;
    const isUnderWay = isLatest && Boolean(day.tournament?.outline[number - 1].missing.length);
    const isBegun = !isLatest || round.tables.some((it) => it.begun);
    const time = isUnderWay ? day.clock.text : "";
    drawInto(title, round.title, () => [round.title]);
    drawInto(clock, time, () => [time && day.clock.isUp ? _("Time is up") : time]);
    drawInto(tools, [isUnderWay, isBegun, round.final, !time], () => {
      const prints = () => [
        printButton(controls, _("Print the seating"), `seating?round=${number}`, !isBegun),
        printButton(controls, _("Print the slips"), `slips?round=${number}`),
        printButton(controls, _("Print the score sheets"), `score-sheets?round=${number}`),
        day.tournament?.measured && printButton(controls, _("Print ice paper"), icePaper(controls)),
      ];
      const more = () =>
        tell(
          round.title,
          ...(isBegun ? prints() : []),
          isUnderWay && codesButton(controls),
          isUnderWay && wallButton(controls),
          isUnderWay && !round.final && addChildButton(controls),
          !isBegun && button(_("Seat again"), () => seatAgainPanel(controls)),
          !isBegun && button(_("Take back the seating"), () => unseatPanel(controls)),
        );
      const clockLabel = time ? _("Change the clock") : _("Start a clock");
      return [
        ...(isBegun ? [] : prints()),
        isUnderWay && button(clockLabel, () => clockPanel(controls)),
        button(_("More..."), more),
      ];
    });
    const [seatless, lonely] = isLatest ? [day.seatless, day.lonely] : [[], []];
    drawInto(seats, [seatless, lonely, day.openTables.length], () => [
      ...seatless.map((it) => waitingRow(controls, day, it)),
      ...lonely.map((it) => waitingRow(controls, day, it)),
    ]);
    drawInto(unmet, round.unmet, () => [unmetWishes(round)]);
    drawTables(controls, tables, round, isLatest);
  }

  const advice = hint(
    _(
      "Type each slip's points, with Enter after each, and once more at a table that is not full. A dash is for a child who did not play. Click a name to move the child.",
    ),
  );
  const top = make(
    "section",
    { class: "card stack" },
    row(title, clock),
    tools,
    seats,
    unmet,
    advice,
  );
  return { content: [top, tables], draw };
}

/**
 * @param {Controls} controls
 * @param {Day} day
 * @param {Day["seatless"][0]} child
 */
function waitingRow(controls, day, child) {
  const table = day.tableOf(child.entrant)?.table;
  const hasRoom = day.openTables.some((it) => it.table !== table);
  const seatless = hasRoom
    ? _("is here, and has no seat.")
    : _("is here, and plays from the next round on.");
  const text = table ? _("is alone at table {table}, and cannot play there.", { table }) : seatless;
  const seat = hasRoom && button(_("Find a seat"), () => seatPanel(controls, child));
  const gone = presenceButton(controls, child, "withdrawn");
  return make("p", { class: "row warning" }, childButton(controls, child), text, seat, gone);
}

/** @param {Controls} controls */
function icePaper({ desk }) {
  return `ice-paper?${new URLSearchParams(desk.store.get("box:shift") ?? {})}`;
}

/** @param {RoundView} round */
function unmetWishes({ unmet, final }) {
  const summary = make("summary", {}, _("Remarks on the seating: {n}", { n: unmet.length }));
  const remarks = paragraphs(unmet.map((it) => it.message));
  return unmet.length > 0 && make("details", { open: final }, summary, ...remarks);
}

/** @param {Controls} controls */
function clockPanel(controls) {
  const { desk } = controls;
  const isRunning = Boolean(desk.day?.clock.text);
  const round = () => desk.day?.tournament?.latest?.round;
  const send = desk.change(round(), round);
  const value = desk.store.get("desk:minutes") ?? USUAL_MINUTES;
  const range = { type: "number", min: isRunning ? 0 : 1, max: LONGEST_CLOCK, required: true };
  ask(controls, {
    title: _("The round's clock"),
    content: [
      hint(
        _(
          "The wall shows the time left in place of the seating, so start it when everyone sits. It ends no game by itself.",
        ),
      ),
      field(_("Minutes from now"), "minutes", { ...range, value }),
      isRunning && hint(_("0 takes the clock away.")),
    ],
    confirm: _("Start the clock"),
    send: async (fields) => {
      const minutes = Number(fields.minutes) || null;
      await send("clock", { minutes });
      if (!isRunning) desk.store.set("desk:minutes", minutes);
    },
  });
}
