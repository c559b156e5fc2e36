// Changing who sits where, and whether there is another round.

import { make } from "../../shared/dom.js";
import { labelled, paragraphs } from "../../shared/fields.js";
import { tell } from "../../shared/panel.js";
import { playersAt } from "../../shared/tournament.js";
import { _ } from "../../shared/words.js";
import { ask } from "./panel.js";

/** @import {EntrantView} from "../../shared/python.js" */
/** @import {Day} from "../day.js" */
/** @import {Controls} from "../view.js" */

/**
 * Gives a child a free seat, or that of another child.
 * @param {Controls} controls
 * @param {EntrantView} child
 */
export function seatPanel(controls, child) {
  const { desk } = controls;
  const day = /** @type {Day} */ (desk.day);
  const title = _("A seat for {name}", { name: child.label });
  const choices = seatChoices(day, child);
  if (!choices.length) return tell(title, ...paragraphs([_("Every other table has begun.")]));
  const place = () => [day.tournament?.latest?.round, day.tableOf(child.entrant)?.table];
  const [move, swap] = ["moves", "rounds"].map((it) => desk.change(it, place));
  const seats = make(
    "select",
    { name: "seat", required: true },
    make("option", { value: "" }, _("Choose...")),
    ...choices,
  );
  ask(controls, {
    title,
    content: [labelled(_("Where"), seats)],
    confirm: _("Change the seat"),
    reason: "optional",
    send: async ({ seat, reason }) => {
      const [kind, number] = seat.split(" ");
      if (kind === "table") await move({ entrant: child.entrant, table: Number(number), reason });
      else await swap({ swap: [child.entrant, Number(number)], reason });
      const table = day.tableOf(child.entrant)?.table ?? "";
      return _("{name} sits at table {table}.", { name: child.label, table });
    },
  });
}

/**
 * @param {Day} day
 * @param {EntrantView} child
 */
function seatChoices(day, { entrant }) {
  const own = day.tableOf(entrant);
  const free = day.openTables.flatMap(({ table, has_room, ...seats }) => {
    if (table === own?.table || !has_room) return [];
    const values = { table, n: playersAt(seats).length };
    return make(
      "option",
      { value: `table ${table}` },
      _("Table {table}, where there are {n}", values),
    );
  });
  const taken = day.openTables.flatMap(({ table, ...seats }) =>
    playersAt(seats).flatMap(({ entrant: other, label }) => {
      const text = `${_("Table {table}", { table })}: ${label}`;
      return other === entrant ? [] : make("option", { value: `entrant ${other}` }, text);
    }),
  );
  const swapping = own ? _("Swap seats with") : _("In place of a child, who then has no seat");
  return [
    free.length ? make("optgroup", { label: _("A free seat") }, ...free) : [],
    taken.length ? make("optgroup", { label: swapping }, ...taken) : [],
  ].flat();
}

/**
 * Seats the next round, which can be taken back, and turns to it.
 * @param {Controls} controls
 */
export function seatNextRound(controls) {
  const send = roundChange(controls, "rounds");
  return controls.run(async () => controls.go({ step: `round-${(await send()).outline.length}` }));
}

/** @param {Controls} controls */
export function finalPanel(controls) {
  const send = roundChange(controls, "rounds");
  ask(controls, {
    title: _("Seat the final?"),
    content: paragraphs([
      _("The best four who are here play it. No round follows, and no child can be added."),
      controls.desk.day?.tournament?.settings?.groups_separate
        ? _("Each age group has a final of its own.")
        : "",
      _("Until it begins, you can take it back."),
    ]),
    confirm: _("Seat the final"),
    send: async () =>
      controls.go({ step: `round-${(await send({ final: true })).outline.length}` }),
  });
}

/** @param {Controls} controls */
export function endPanel(controls) {
  const send = roundChange(controls, "end");
  ask(controls, {
    title: _("End without a final?"),
    content: paragraphs([_("The standings then decide, and the wall shows the winners at once.")]),
    confirm: _("End the day"),
    send: () => send().then(() => controls.go({ step: "awards" })),
  });
}

/** @param {Controls} controls */
export function seatAgainPanel(controls) {
  const send = roundChange(controls, "rounds");
  ask(controls, {
    title: _("Seat this round again?"),
    content: paragraphs([
      _(
        "Everyone who is here now gets a new seat. Lists and slips that you have printed no longer hold.",
      ),
    ]),
    confirm: _("Seat again"),
    reason: "optional",
    send: async ({ reason }) => {
      await send({ again: true, reason });
      return _("The round is seated again.");
    },
  });
}

/** @param {Controls} controls */
export function unseatPanel(controls) {
  const send = roundChange(controls, "unseatings");
  ask(controls, {
    title: _("Take back this seating?"),
    content: paragraphs([_("The day then stands as it did before this round was seated.")]),
    confirm: _("Take back"),
    reason: "optional",
    send: async ({ reason }) => {
      await send({ reason });
      return _("The seating is taken back.");
    },
  });
}

/**
 * @param {Controls} controls
 * @param {string} route
 */
function roundChange({ desk }, route) {
  const { day } = desk;
  return desk.change(route, () => day?.seating);
}
