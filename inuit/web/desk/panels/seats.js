// Changing who sits where, and whether there is another round.

import { make } from "../../shared/dom.js";
import { hint, labelled, paragraphs } from "../../shared/fields.js";
import { tell } from "../../shared/panel.js";
import { playersAt } from "../../shared/tournament.js";
import { _ } from "../../shared/words.js";
import { askAbout } from "./panel.js";

/** @import {EntrantView, RoundView} from "../../shared/python.js" */
/** @import {Send} from "../change.js" */
/** @import {Day} from "../day.js" */
/** @import {Controls} from "../view.js" */
/** @import {DeskQuestion} from "./panel.js" */

/**
 * Gives a child a free seat, or that of another child.
 * @param {Controls} controls
 * @param {EntrantView} child
 */
export function seatPanel(controls, child) {
  const day = /** @type {Day} */ (controls.desk.day);
  const title = _("A seat for {name}", { name: child.label });
  if (!seatChoices(day, child).length) {
    return tell(title, ...paragraphs([_("Every other table has begun.")]));
  }
  askAbout(
    controls,
    () => day.tournament?.latest,
    (_round, send) => {
      const none = make("option", { value: "" }, _("Choose..."));
      const seats = make(
        "select",
        { name: "seat", required: true },
        none,
        ...seatChoices(day, child),
      );
      const now = day.tableOf(child.entrant);
      return {
        title,
        content: [now && hint(sitsAt(child, now.table)), labelled(_("Where"), seats)],
        confirm: _("Change the seat"),
        reason: "optional",
        send: async ({ seat, reason }) => {
          const [isMove, number] = [seat.startsWith("table"), Number(seat.split(" ")[1])];
          const moved = isMove ? [child.entrant] : [child.entrant, number];
          const places = (/** @type {RoundView} */ { round, tables }) => [
            round,
            tables.map((it) => it.players.filter((who) => moved.includes(who.entrant))),
          ];
          if (isMove)
            await send("moves", { entrant: child.entrant, table: number, reason }, places);
          else await send("rounds", { swap: moved, reason }, places);
          return sitsAt(child, day.tableOf(child.entrant)?.table ?? 0);
        },
      };
    },
  );
}

/**
 * @param {EntrantView} child
 * @param {number} table
 */
function sitsAt({ label }, table) {
  return _("{name} sits at table {table}.", { name: label, table });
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
export function seatNextRound({ desk, run, go }) {
  const send = desk.change(desk.day?.seating, () => desk.day?.seating);
  return run(async () => go({ step: `round-${(await send("rounds")).outline.length}` }));
}

/** @param {Controls} controls */
export function finalPanel(controls) {
  askAboutRound(controls, (send) => ({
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
      controls.go({ step: `round-${(await send("rounds", { final: true })).outline.length}` }),
  }));
}

/** @param {Controls} controls */
export function endPanel(controls) {
  askAboutRound(controls, (send) => ({
    title: _("End without a final?"),
    content: paragraphs([_("The standings then decide, and the wall shows the winners at once.")]),
    confirm: _("End the day"),
    send: () => send("end").then(() => controls.go({ step: "awards" })),
  }));
}

/** @param {Controls} controls */
export function seatAgainPanel(controls) {
  askAboutRound(controls, (send) => ({
    title: _("Seat this round again?"),
    content: paragraphs([
      _(
        "Everyone who is here now gets a new seat. Lists and slips that you have printed no longer hold.",
      ),
    ]),
    confirm: _("Seat again"),
    reason: "optional",
    send: async ({ reason }) => {
      const was = groupsIn(controls.desk.day?.tournament?.latest);
      const { latest } = await send("rounds", { again: true, reason });
      return groupsIn(latest) === was
        ? _("The same children sit together, as no other seating is as good.")
        : _("The round is seated again.");
    },
  }));
}

/** @param {Controls} controls */
export function unseatPanel(controls) {
  askAboutRound(controls, (send) => ({
    title: _("Take back this seating?"),
    content: paragraphs([_("The day then stands as it did before this round was seated.")]),
    confirm: _("Take back"),
    reason: "optional",
    send: ({ reason }) =>
      send("unseatings", { reason }).then(() => _("The seating is taken back.")),
  }));
}

/**
 * These questions do not name their round, so none is asked again about another.
 * @param {Controls} controls
 * @param {(send: Send<Day["seating"]>) => DeskQuestion} questionOf
 */
function askAboutRound(controls, questionOf) {
  const { day } = controls.desk;
  const round = day?.tournament?.latest?.round;
  askAbout(
    controls,
    () => day?.seating,
    ([now], send) => (now === round ? questionOf(send) : null),
  );
}

/**
 * Who sits with whom, whatever the tables and seats.
 * @param {RoundView | null} [round]
 */
function groupsIn(round) {
  const groups = round?.tables.map(({ players }) =>
    players
      .map((it) => it.entrant)
      .sort()
      .join(),
  );
  return groups?.sort().join(" ");
}
