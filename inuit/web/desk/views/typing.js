// Typing a table's slip, and saving it.

import { whyNot } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { byId, make } from "../../shared/dom.js";
import { paragraphs } from "../../shared/fields.js";
import { notify } from "../../shared/page.js";
import { closePanel } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { ask } from "../panels/panel.js";
import { POINTS_FIELD, tableChange, withNames } from "../panels/results.js";
import { DID_NOT_PLAY, nameOf, nextSlip, pointsIn } from "../slips.js";

/** @import {TableView} from "../../shared/python.js" */
/** @import {Slips} from "../slips.js" */
/** @import {Controls} from "../view.js" */
/** @import {Card} from "./tables.js" */

/**
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {Card} card
 * @param {number} seat
 */
export function pointsField(controls, slips, card, seat) {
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
export function save(controls, slips, card) {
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
 * @param {TableView} table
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
