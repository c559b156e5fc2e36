// Changing a table's result.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { field, hint, labelled, paragraphs, select } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { importFile } from "../files.js";
import { DID_NOT_PLAY, pointsIn } from "../slips.js";
import { ask } from "./panel.js";

/** @import {ListedGameView, TableView, TournamentView} from "../../shared/python.js" */
/** @import {Points} from "../../shared/tournament.js" */
/** @import {Desk} from "../desk.js" */
/** @import {Controls} from "../view.js" */

/** A table of a round. @typedef {{round: number, table: TableView}} At */

export const POINTS_FIELD = { inputmode: "numeric", autocomplete: "off", maxlength: 6, size: 3 };

/** @param {number | null} points */
export function pointsText(points) {
  return String(points ?? DID_NOT_PLAY);
}

/**
 * Begins a change that holds as long as the table has these children, and these results.
 * @param {Desk} desk
 * @param {string} route
 * @param {At} at
 * @param {("slip" | "record" | "kind")[]} [results]
 */
export function tableChange(
  desk,
  route,
  { round, table: { table } },
  results = ["slip", "record", "kind"],
) {
  const { day } = desk;
  const send = desk.change(route, () => {
    const now = day?.round(round)?.tables[table - 1];
    return [now?.players.map((it) => it.entrant), ...results.map((it) => now?.[it])];
  });
  return (/** @type {object} */ body) => send({ round, table, ...body });
}

/**
 * @param {Controls} controls
 * @param {At} at
 */
export function tablePanel(controls, at) {
  const { table, fish, slip, record, kind, game } = at.table;
  const differs = slip && record && slip.join() !== record.join();
  tell(
    _("Table {table}", { table }),
    fish && button(_("Correct the points"), () => correctPanel(controls, at)),
    differs && verdictButton(controls, at, kind === "slip" ? "record" : "slip"),
    slip && record && button(_("Take back only the slip"), () => clearSlipPanel(controls, at)),
    fish && button(_("Take the result back"), () => clearPanel(controls, at)),
    !fish && game && button(_("Set the game aside"), () => clearPanel(controls, at)),
    button(_("Use a recorded game"), () => controls.run(() => gamePanel(controls, at))),
  );
}

/**
 * @param {Controls} controls
 * @param {At} at
 * @param {"slip" | "record"} counts
 */
export function verdictButton(controls, at, counts) {
  const label = counts === "slip" ? _("The slip counts") : _("The record counts");
  return button(label, () => {
    const send = tableChange(controls.desk, "verdicts", at);
    ask(controls, {
      title: _("Table {table}", { table: at.table.table }),
      content: paragraphs([withNames(at.table, at.table[counts] ?? [])]),
      confirm: label,
      reason: "needed",
      send: async ({ reason }) => tellMoves(await send({ counts, reason })),
    });
  });
}

/**
 * @param {Controls} controls
 * @param {At} at
 */
function correctPanel(controls, at) {
  const { table, players, fish, record, slip_head, game } = at.table;
  const send = tableChange(controls.desk, "results", at);
  const pattern = `\\s*(\\d+|-|${DID_NOT_PLAY})\\s*`;
  const points = players.map(({ label }, seat) => {
    const value = pointsText(fish?.[seat] ?? null);
    const usual = { ...POINTS_FIELD, inputmode: null, required: true, pattern };
    return field(label, `seat${seat}`, { ...usual, value });
  });
  ask(controls, {
    title: _("Correct table {table}", { table }),
    content: [
      hint(_("Type a dash for a child who did not play.")),
      make("div", { class: "points stack" }, ...points),
      game && field(_("Head on the slip"), "head", { value: slip_head }),
      record && hint(_("These points then count in place of the record's.")),
    ],
    confirm: _("Correct"),
    reason: "needed",
    send: async ({ reason, head, ...typed }) =>
      tellMoves(
        await send({
          points: pointsIn(Object.values(typed)),
          game_head: head,
          reason,
          corrects: true,
        }),
      ),
  });
}

/**
 * @param {Controls} controls
 * @param {At} at
 */
function clearPanel(controls, at) {
  const { table, fish, slip, record, game } = at.table;
  const send = tableChange(controls.desk, "clearings", at);
  const isGameKept = slip && !record;
  ask(controls, {
    title: fish
      ? _("Take back the result of table {table}?", { table })
      : _("Set aside the game of table {table}?", { table }),
    content: paragraphs([
      fish ? withNames(at.table, fish) : "",
      game && !isGameKept
        ? _("The scribe's game no longer belongs to the table. It stays among the single games.")
        : "",
      game && isGameKept
        ? _("The scribe's game goes on.")
        : _("The table then counts as not begun."),
    ]),
    confirm: fish ? _("Take back") : _("Set the game aside"),
    reason: "needed",
    // While a result is missing, the ranks that it moves say nothing.
    send: ({ reason }) => send({ reason }).then(() => _("Saved.")),
  });
}

/**
 * @param {Controls} controls
 * @param {At} at
 */
function clearSlipPanel(controls, at) {
  const send = tableChange(controls.desk, "clearings", at);
  ask(controls, {
    title: _("Take back the slip of table {table}?", { table: at.table.table }),
    content: paragraphs([withNames(at.table, at.table.slip ?? []), _("The record then counts.")]),
    confirm: _("Take back"),
    reason: "needed",
    send: async ({ reason }) => tellMoves(await send({ keep_record: true, reason })),
  });
}

/**
 * For a game from another laptop, or one that was recorded at the wrong table.
 * @param {Controls} controls
 * @param {At} at
 */
async function gamePanel(controls, at) {
  const { table, record } = at.table;
  const send = tableChange(controls.desk, "results", at);
  /** @type {{items: ListedGameView[]}} */
  const { items } = await backend.get("games?forks=true&limit=100");
  const options = items
    .filter((it) => it.state !== "playing")
    .map(({ game, players }) => [game, `${game}: ${players.map((it) => it.name).join(", ")}`]);
  const file = /** @type {HTMLInputElement} */ (make("input", { type: "file" }));
  const stored = select([["", _("Choose...")], ...options], "", null, {
    name: "game",
    required: true,
  });
  file.addEventListener("change", () => stored.toggleAttribute("required", !file.files?.length));
  ask(controls, {
    title: _("A recorded game for table {table}", { table }),
    content: [labelled(_("A game that is over"), stored), labelled(_("Or its file"), file)],
    confirm: _("Use this game"),
    reason: record ? "needed" : "optional",
    send: async ({ game, reason }) => {
      const [name] = file.files?.length ? await importFile(file.files[0]) : [game];
      return tellMoves(await send({ game: name, reason, corrects: Boolean(record) }));
    },
  });
}

/**
 * @param {TableView} table
 * @param {Points} points
 */
export function withNames({ players }, points) {
  return players.map((it, seat) => `${it.label} ${pointsText(points[seat])}`).join(", ");
}

/** @param {TournamentView} after */
function tellMoves({ moved }) {
  if (!moved.length) return _("Saved.");
  tell(_("Saved. These ranks have moved:"), ...paragraphs(moved.map((it) => it.message)));
}
