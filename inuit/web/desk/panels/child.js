// What can be done about one child.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { field, hint, labelled, named, paragraphs, select } from "../../shared/fields.js";
import { closePanel, tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { matching } from "../entrants.js";
import { ask, askAbout } from "./panel.js";
import { seatPanel } from "./seats.js";

/** @import {EntrantView} from "../../shared/python.js" */
/** @import {Send} from "../change.js" */
/** @import {Controls} from "../view.js" */
/** @import {DeskQuestion} from "./panel.js" */

/** @typedef {(child: EntrantView, send: Send<EntrantView>) => DeskQuestion} ChildQuestion */

const MOST_ALIKE = 3;
const ASKS_WHO = ["same-child-unclear", "erased-stays"];

/** @type {Record<string, string>} */
export const PRESENCE = {
  present: _("Here"),
  absent: _("Not here"),
  "sitting-out": _("Sits out the next round"),
  withdrawn: _("Gone home"),
};

/**
 * A child's name, which opens her panel.
 * @param {Controls} controls
 * @param {{entrant: number, label: string}} who
 */
export function childButton(controls, { entrant, label }) {
  const open = () => {
    const child = controls.desk.day?.tournament?.entrants.find((it) => it.entrant === entrant);
    if (child) childPanel(controls, child);
    else tell(label, ...paragraphs([_("{name} was taken off the list.", { name: label })]));
  };
  return button(named(label), open, { class: "name" });
}

/**
 * @param {Controls} controls
 * @param {EntrantView} child
 */
export function presenceButtons(controls, child) {
  return Object.keys(PRESENCE).map((it) => presenceButton(controls, child, it));
}

/**
 * @param {Controls} controls
 * @param {EntrantView} child
 * @param {string} presence
 */
export function presenceButton({ desk, run }, child, presence) {
  const send = async () => {
    closePanel();
    const change = desk.change(child, () => desk.day?.child(child.entrant));
    await change("presence", { entrants: [child.entrant], presence }, (it) => it.name);
  };
  const attributes = { "aria-pressed": String(presence === child.presence) };
  return button(PRESENCE[presence], () => run(send), attributes);
}

/** @param {Controls} controls */
export function addChildButton(controls) {
  const { desk } = controls;
  const title = _("Add a child");
  return button(title, () => {
    const change = desk.change(null, () => null);
    const send = async (/** @type {Record<string, string>} */ fields) => {
      const { entrants } = await change("entrants", fields);
      const child = entrants[entrants.length - 1];
      if (desk.day?.openTables.length) seatPanel(controls, child);
      return _("{name} is on the list.", { name: child.label });
    };
    const [name, ...others] = detailFields(controls);
    const alike = make("p", { class: "warning", role: "status" });
    name.addEventListener("input", (event) => {
      const typed = /** @type {HTMLInputElement} */ (event.target).value;
      const found = matching(desk.day?.tournament?.entrants ?? [], typed).map((it) => it.label);
      const isTelling = typed.trim().length > 2 && found.length > 0 && found.length <= MOST_ALIKE;
      alike.textContent = isTelling
        ? _("On the list already: {names}.", { names: found.join(", ") })
        : "";
    });
    ask(controls, { title, content: [name, alike, ...others], confirm: _("Add"), send });
  });
}

/**
 * @param {Controls} controls
 * @param {EntrantView} child
 */
function childPanel(controls, child) {
  const { day } = controls.desk;
  const table = day?.tableOf(child.entrant);
  const mayMove = day?.openTables.length && !table?.begun;
  const facts = [
    _("Number {number}", { number: child.entrant }),
    child.class,
    child.group,
    table && `${day?.tournament?.latest?.title}: ${_("Table {table}", { table: table.table })}`,
  ];
  const asking = (/** @type {string} */ label, /** @type {ChildQuestion} */ questionOf) =>
    button(label, () => askAbout(controls, () => day?.child(child.entrant), questionOf));
  tell(
    child.label,
    hint(facts.filter(Boolean).join(" · ")),
    make("div", { class: "menu" }, ...presenceButtons(controls, child)),
    Boolean(mayMove) && button(_("Change the seat"), () => seatPanel(controls, child)),
    asking(_("Correct name, class or group"), (shown, send) => amendment(controls, shown, send)),
    asking(_("Keep at one table"), pinning),
    asking(_("Take off the list"), removal),
  );
}

/**
 * @param {Controls} controls
 * @param {EntrantView} [child]
 */
function detailFields({ desk }, child) {
  const { entrants = [], settings } = desk.day?.tournament ?? {};
  const needsGroup =
    !child &&
    settings?.groups_separate &&
    entrants.filter((it) => it.group).length > entrants.length / 2;
  const known = (/** @type {"class" | "group"} */ key) => {
    const labels = [...new Set(entrants.flatMap((it) => it[key] ?? []))];
    return make(
      "datalist",
      { id: `known-${key}` },
      ...labels.map((value) => make("option", { value })),
    );
  };
  return [
    field(_("Name"), "name", { value: child?.name, required: true }),
    field(_("Class"), "class", { value: child?.class, list: "known-class" }),
    field(_("Age group"), "group", {
      value: child?.group,
      list: "known-group",
      required: needsGroup,
    }),
    known("class"),
    known("group"),
  ];
}

/**
 * @param {Controls} controls
 * @param {EntrantView} child
 * @param {Send<EntrantView>} send
 * @returns {DeskQuestion}
 */
function amendment(controls, child, send) {
  const answers = [
    ["", ""],
    ["true", _("The same child")],
    ["false", _("Another child")],
  ];
  const who = make(
    "div",
    { hidden: true },
    labelled(_("Who is this?"), select(answers, "", null, { name: "same" })),
  );
  const short = { value: child.short_name, placeholder: _("Worked out from the name") };
  return {
    title: _("Correct {name}", { name: child.label }),
    content: [
      ...detailFields(controls, child),
      field(_("Short name on a published site"), "short_name", short),
      who,
    ],
    confirm: _("Correct"),
    reason: "needed",
    send: async ({ same, short_name, ...fields }) => {
      const changed = short_name !== (child.short_name ?? "") && { short_name };
      const same_child = same ? same === "true" : null;
      const body = { ...fields, ...changed, same_child, entrant: child.entrant };
      await send("entrants", body).catch((error) => {
        if (ASKS_WHO.includes(error.code)) who.removeAttribute("hidden");
        throw error;
      });
      return _("Saved.");
    },
  };
}

/** @type {ChildQuestion} */
function pinning({ entrant, label, pin }, send) {
  return {
    title: _("Keep {name} at one table", { name: label }),
    content: [
      hint(_("This holds from the next seating on. Leave it empty for any table.")),
      field(_("Table"), "table", { type: "number", min: 1, max: 5000, value: pin }),
    ],
    confirm: _("Save"),
    send: ({ table }) =>
      send("pins", { entrant, table: Number(table) || null }).then(() => _("Saved.")),
  };
}

/** @type {ChildQuestion} */
function removal({ entrant, label }, send) {
  return {
    title: _("Take {name} off the list?", { name: label }),
    content: paragraphs([
      _(
        "This is for a child who is listed by mistake, and has not played. The name leaves the standings, the wall and all printouts.",
      ),
    ]),
    confirm: _("Take off the list"),
    reason: "optional",
    send: async ({ reason }) => {
      await send("removals", { entrant, reason });
      return _("{name} was taken off the list.", { name: label });
    },
  };
}
