// Changing a table's result.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { field, hint, labelled, paragraphs, select } from "../../shared/fields.js";
import { backend } from "../../shared/page.js";
import { tell } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { importFile } from "../files.js";
import { DID_NOT_PLAY, nameOf, pointsIn } from "../slips.js";
import { askAbout } from "./panel.js";

/** @import {ListedGameView, TournamentView} from "../../shared/python.js" */
/** @import {Points} from "../../shared/tournament.js" */
/** @import {ShownTable} from "../day.js" */
/** @import {Controls} from "../view.js" */
/** @import {DeskQuestion} from "./panel.js" */

/** @typedef {(table: ShownTable, send: (route: string, body: object) => Promise<TournamentView>, controls: Controls) => DeskQuestion | null} TableQuestion */

export const POINTS_FIELD = { inputmode: "numeric", autocomplete: "off", maxlength: 6, size: 3 };

/** @param {number | null} points */
export function pointsText(points) {
  return String(points ?? DID_NOT_PLAY);
}

/**
 * Asks about a table as it is now.
 * @param {Controls} controls
 * @param {ShownTable} at
 * @param {TableQuestion} questionOf
 */
function askAboutTable(controls, { round, table }, questionOf) {
  const { day } = controls.desk;
  askAbout(
    controls,
    () => day?.table(round, table),
    (shown, send) =>
      questionOf(shown, (route, body) => send(route, { round, table, ...body }), controls),
  );
}

/**
 * @param {Controls} controls
 * @param {ShownTable} at
 */
export function tablePanel(controls, at) {
  const { table, fish, slip, record, kind, game } = at;
  const differs = slip && record && slip.join() !== record.join();
  const asking = (/** @type {string} */ label, /** @type {TableQuestion} */ questionOf) =>
    button(label, () => askAboutTable(controls, at, questionOf));
  tell(
    _("Table {table}", { table }),
    fish && asking(_("Correct the points"), correction),
    differs && verdictButton(controls, at, kind === "slip" ? "record" : "slip"),
    slip && record && asking(_("Take back only the slip"), slipClearing),
    (fish || game) && asking(fish ? _("Take the result back") : _("Set the game aside"), clearing),
    button(_("Use a recorded game"), () => controls.run(() => gamePanel(controls, at))),
  );
}

/**
 * @param {Controls} controls
 * @param {ShownTable} at
 * @param {"slip" | "record"} counts
 */
export function verdictButton(controls, at, counts) {
  const label = counts === "slip" ? _("The slip counts") : _("The record counts");
  return button(label, () =>
    askAboutTable(
      controls,
      at,
      (table, send) =>
        table[counts] && {
          title: _("Table {table}", { table: table.table }),
          content: [
            make("p", {}, withNames(table, table[counts])),
            !table.disputed && savedNow(table),
          ],
          confirm: label,
          reason: "needed",
          send: async ({ reason }) => tellMoves(await send("verdicts", { counts, reason })),
        },
    ),
  );
}

/** @type {TableQuestion} */
function correction(shown, send, { desk: { slips }, draw }) {
  const { table, players, fish, record, slip_head, game } = shown;
  if (!fish || !slips) return null;
  const pattern = `\\s*(\\d+|-|${DID_NOT_PLAY})\\s*`;
  const usual = { ...POINTS_FIELD, inputmode: null, required: true, pattern };
  const typed = slips.typedAt(nameOf(shown));
  /** @type {(seat: number | "head", saved: string) => (event: Event) => void} */
  const keep = (seat, saved) => (event) => {
    const { value } = /** @type {HTMLInputElement} */ (event.target);
    slips.type(shown, seat, value === saved ? "" : value);
    draw();
  };
  const points = players.map(({ entrant, label }, seat) => {
    const saved = pointsText(fish[seat]);
    const own = { value: typed[entrant] ?? saved, oninput: keep(seat, saved) };
    return field(label, `${entrant}`, { ...usual, ...own });
  });
  const head = { value: typed.head ?? slip_head, oninput: keep("head", slip_head ?? "") };
  return {
    title: _("Correct table {table}", { table }),
    content: [
      savedNow(shown),
      hint(_("Type a dash for a child who did not play.")),
      make("div", { class: "points stack" }, ...points),
      game && field(_("Head on the slip"), "head", head),
      record && hint(_("These points then count in place of the record's.")),
    ],
    confirm: _("Correct"),
    reason: "needed",
    send: async (fields) => {
      const points = pointsIn(players.map((it) => fields[it.entrant]));
      const slip = { points, game_head: fields.head, reason: fields.reason, corrects: true };
      return tellMoves(await slips.handIn(shown, () => send("results", slip)));
    },
  };
}

/** @type {TableQuestion} */
function clearing(shown, send) {
  const { table, fish, slip, record, game } = shown;
  if (!fish && !game) return null;
  const isGameKept = slip && !record;
  return {
    title: fish
      ? _("Take back the result of table {table}?", { table })
      : _("Set aside the game of table {table}?", { table }),
    content: paragraphs([
      fish ? withNames(shown, fish) : "",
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
    send: ({ reason }) => send("clearings", { reason }).then(() => _("Saved.")),
  };
}

/** @type {TableQuestion} */
function slipClearing(shown, send) {
  if (!shown.slip || !shown.record) return null;
  return {
    title: _("Take back the slip of table {table}?", { table: shown.table }),
    content: paragraphs([withNames(shown, shown.slip), _("The record then counts.")]),
    confirm: _("Take back"),
    reason: "needed",
    send: async ({ reason }) => tellMoves(await send("clearings", { keep_record: true, reason })),
  };
}

/**
 * For a game from another laptop, or one that was recorded at the wrong table.
 * @param {Controls} controls
 * @param {ShownTable} at
 */
async function gamePanel(controls, at) {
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
  askAboutTable(controls, at, (shown, send) => ({
    title: _("A recorded game for table {table}", { table: shown.table }),
    content: [
      savedNow(shown),
      labelled(_("A game that is over"), stored),
      labelled(_("Or its file"), file),
    ],
    confirm: _("Use this game"),
    reason: shown.record ? "needed" : "optional",
    send: async ({ game, reason }) => {
      const [name] = file.files?.length ? await importFile(file.files[0]) : [game];
      return tellMoves(
        await send("results", { game: name, reason, corrects: Boolean(shown.record) }),
      );
    },
  }));
}

/**
 * @param {ShownTable} table
 * @param {Points} points
 */
export function withNames({ players }, points) {
  return players.map((it, seat) => `${it.label} ${pointsText(points[seat])}`).join(", ");
}

/** @param {ShownTable} table */
function savedNow(table) {
  return (
    table.fish && make("p", {}, _("Saved now: {points}", { points: withNames(table, table.fish) }))
  );
}

/** @param {TournamentView} after */
function tellMoves({ moved }) {
  if (!moved.length) return _("Saved.");
  tell(_("Saved. These ranks have moved:"), ...paragraphs(moved.map((it) => it.message)));
}
