// Starting a game outside a tournament, and choosing the rules of anything new.

import { drawInto, make } from "./dom.js";
import { field, form, labelled, row, select } from "./fields.js";
import { titleOf } from "./rulesets.js";
import { _ } from "./words.js";

/** @import {Backend} from "./backend.js" */
/** @import {KnownRulesetView, PositionView} from "./python.js" */

const DICE = [
  ["table", _("A real table, with a scribe")],
  ["", _("The program's, people only")],
  ["random", _("The program's, with an easy robot")],
  ["greedy", _("The program's, with a good robot")],
  ["search", _("The program's, with a very good robot")],
];

/**
 * A field for choosing the rules. Until the rulesets are known it is empty, which means the
 * default.
 * @param {{rulesets: KnownRulesetView[]}} known
 */
export function rulesField(known) {
  const list = /** @type {HTMLSelectElement} */ (make("select", { name: "rules" }));
  let chosen = "";
  list.addEventListener("change", () => {
    chosen = list.value;
  });
  /** @param {string} [unchanged] What to call choosing none, if that is to be the default. */
  const draw = (unchanged) =>
    drawInto(list, [known.rulesets, unchanged], () => {
      const isChosen = known.rulesets.some((it) => it.name === chosen);
      const options = known.rulesets.map((it) => {
        const selected = isChosen ? it.name === chosen : it.default && !unchanged;
        return make("option", { value: it.name, selected }, titleOf(it));
      });
      return [Boolean(unchanged) && make("option", { value: "" }, unchanged), ...options];
    });
  return { field: labelled(_("Rules"), list), draw };
}

/**
 * @param {Element} rules What `rulesField` gives.
 * @param {(fields: Record<string, string>) => Promise<unknown>} start Is not called again meanwhile.
 */
export function newGameForm(rules, start) {
  let isStarting = false;
  const players = { required: true, placeholder: "Ada, Ben", maxlength: 330 };
  return form(
    async (fields) => {
      if (isStarting) return;
      isStarting = true;
      await start(fields).finally(() => {
        isStarting = false;
      });
    },
    make(
      "div",
      { class: "fields" },
      field(_("Players, in order, with commas between"), "players", players),
      rules,
      labelled(_("Dice"), select(DICE, "table", null, { name: "dice" })),
    ),
    row(make("button", { class: "main" }, _("Start a game"))),
  );
}

/**
 * @param {Pick<Backend, "post">} backend
 * @param {Record<string, string>} fields Those of `newGameForm`.
 * @returns {Promise<PositionView>}
 */
export function startGame(backend, { players, rules = "", dice }) {
  const now = new Date().toLocaleString("sv"); // Swedish times read 2026-03-14 18:30:05.
  const name = `game-${now.replace(/\D/g, "")}`;
  if (dice === "table") {
    return backend.post("games", { name, sheet: `players: ${players}\nrules: ${rules}` });
  }
  const people = players.split(",").flatMap((it) => (it.trim() ? { name: it } : []));
  return backend.post("plays", {
    name,
    rules,
    seats: [...people, ...(dice ? [{ bot: dice }] : [])],
  });
}
