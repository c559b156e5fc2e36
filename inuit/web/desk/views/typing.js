// Typing a table's slip, and saving it.

import { button } from "../../shared/controls.js";
import { byId, make } from "../../shared/dom.js";
import { paragraphs } from "../../shared/fields.js";
import { notify } from "../../shared/page.js";
import { closePanel } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { ask } from "../panels/panel.js";
import { POINTS_FIELD, withNames } from "../panels/results.js";
import { DID_NOT_PLAY, nameOf, nextSlip, pointsIn } from "../slips.js";

/** @import {ShownTable} from "../day.js" */
/** @import {Slips, Typed} from "../slips.js" */
/** @import {Controls} from "../view.js" */

const FULL_TABLE = 4;

/**
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {ShownTable} table
 * @param {number} seat
 */
export function pointsField(controls, slips, table, seat) {
  const { label } = table.players[seat];
  const keep = () => slips.type(table, seat, input.value);
  const input = /** @type {HTMLInputElement} */ (
    make("input", {
      ...POINTS_FIELD,
      id: fieldId(table, seat),
      "aria-label": _("Points of {name}", { name: label }),
      value: slips.fieldsOf(table).points[seat],
      oninput: keep,
    })
  );
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (typeof pointsIn([input.value]) === "number") return;
    // Enter stops at every field, dashes too, so that whoever types blind stays in step. A table
    // that is not full stops at its button as well, where a number too many is caught.
    const stops = [fieldId(table, seat + 1), `head-${table.table}`];
    if (table.players.length < FULL_TABLE) stops.push(`save-${table.table}`);
    const next = stops.map(byId).find(Boolean);
    if (next) focus(next);
    else save(controls, slips, table);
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
 * Lets a card show what it would save, which a correction may have changed since it was drawn.
 * @param {Element} card
 * @param {Slips} slips
 * @param {ShownTable} table
 */
export function fillFields(card, slips, table) {
  const { points, head } = slips.fieldsOf(table);
  for (const [at, input] of card.querySelectorAll("input").entries()) {
    const text = points[at] ?? head;
    if (input.value !== text) input.value = text;
  }
}

/**
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {ShownTable} table
 */
export function saveButton(controls, slips, table) {
  const attributes = { id: `save-${table.table}`, class: !table.fish && "main" };
  const made = make("button", attributes, _("Save the slip"));
  const n = table.players.length;
  made.addEventListener("keydown", (event) => {
    if (typeof pointsIn([/** @type {KeyboardEvent} */ (event).key]) === "number") return;
    halt(controls, slips, table, _("Only {n} children sit here. Is the slip this table's?", { n }));
  });
  return made;
}

/**
 * Says what is wrong, and lets go of the keyboard, so that what is typed blind goes nowhere.
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {ShownTable} table
 * @param {string} problem
 */
function halt({ draw }, slips, table, problem) {
  slips.problems.set(nameOf(table), problem);
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  draw();
}

/**
 * Sends a slip once it is whole. If it has points for a child who is not there, it asks first.
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {ShownTable} table
 */
export function save(controls, slips, table) {
  const points = pointsIn(slips.fieldsOf(table).points);
  if (slips.sending.has(nameOf(table))) return;
  if (slips.takeReseating(table)) {
    const problem = _(
      "The children here changed seats while you typed. Check each number, and save again.",
    );
    return halt(controls, slips, table, problem);
  }
  if (typeof points === "number") {
    const name = table.players[points].label;
    slips.problems.set(nameOf(table), _("Type a number for {name}, or a dash.", { name }));
    controls.draw();
    return focus(byId(fieldId(table, points)));
  }
  const gone = table.players.filter(
    (it, seat) => table.left_out.includes(it.entrant) && points[seat] !== null,
  );
  if (!gone.length) return send(controls, slips, table);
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
      await send(controls, slips, table);
    },
  });
}

/**
 * Sends a slip, and goes on to the next one at once.
 * @param {Controls} controls
 * @param {Slips} slips
 * @param {ShownTable} table
 */
async function send({ desk, draw, done }, slips, table) {
  const [{ day }, name] = [desk, nameOf(table)];
  const next = nextSlip(day?.round(table.round)?.tables ?? [], table.table);
  focus(byId(next ? fieldId(next, 0) : "next"));
  if (slips.problems.has(name)) notify();
  const saving = slips.save(
    table,
    desk.change(table, () => day?.table(table.round, table.table)),
  );
  draw();
  await saving;
  done();
  const problem = slips.problems.get(name);
  if (problem) notify(`${_("Table {table}", { table: table.table })}: ${problem}`);
}

/**
 * Tells what was typed and has no field on the screen, until it is thrown away.
 * @param {Controls} controls
 * @param {string} name
 * @param {Typed} typed
 */
export function unsavedNote({ desk, draw }, name, typed) {
  const [round, table] = name.split(",");
  const seats = desk.slips?.all[name]?.seats?.split(",") ?? [];
  const inOrder = Object.entries(typed).sort(([a], [b]) => seats.indexOf(a) - seats.indexOf(b));
  const values = inOrder.map(([key, text]) =>
    `${desk.day?.child(Number(key))?.label ?? ""} ${text}`.trim(),
  );
  const discard = () => {
    desk.slips?.drop(name, typed);
    draw();
  };
  const text = _("Typed here for round {round}, table {table}, and not saved: {typed}", {
    round,
    table,
    typed: values.join(", "),
  });
  return make("p", { class: "row warning unsaved" }, text, button(_("Discard mine"), discard));
}

/**
 * @param {{table: number}} table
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
