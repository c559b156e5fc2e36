// What the wall shows at each moment of the day.

import { MOST_NAMED, playersAt } from "../shared/tournament.js";
import { _ } from "../shared/words.js";

/** @import {RoundView, StandingsView, TournamentView} from "../shared/python.js" */

/** A name, with a rank before it and a table or points after it. @typedef {{before: string, name: string, after: string}} Line */
/** @typedef {{kind: "seats" | "ranks" | "winners", heading: string, lines: Line[]}} List */
/** @typedef {{kind: "boards", heading: string, games: {table: number, id: string, names: string[]}[]}} Boards */
/** @typedef {{kind: "word" | "clock", heading: string, text: string}} Word */
/** A part takes as many pages as it needs. @typedef {List | Boards | Word} Part */

const WINNING_RANKS = 3;

/**
 * @param {TournamentView} tournament
 * @param {StandingsView | null} standings They are needed only between the rounds and at the end.
 * @returns {Part[]}
 */
export function programme(tournament, standings) {
  const { moment, latest } = tournament;
  const title = tournament.title ?? "Kayanak";
  const parts = latest && moment !== "arriving" ? partsOf(tournament, latest, standings) : [];
  const filled = parts.filter((it) => !("lines" in it) || it.lines.length);
  return filled.length
    ? filled
    : [{ kind: "word", heading: title, text: _("Waiting for the next round.") }];
}

/**
 * What stands below every page.
 * @param {TournamentView} tournament
 */
export function remarkOf({ moment, outline, title, latest }) {
  const missing = outline[outline.length - 1]?.missing ?? [];
  const disputed = moment === "between" && outline.find((it) => it.disputed.length);
  if (disputed) {
    const values = { round: disputed.title, tables: disputed.disputed.join(", ") };
    return _("The ranks can still change. Being checked: {round}, table {tables}", values);
  }
  if (moment === "finished" && latest?.final)
    return _("The final decides the order of those who play it.");
  const hasResults = latest?.tables.some((it) => it.fish);
  if (moment !== "playing" || !hasResults) return moment === "arriving" ? "" : (title ?? "");
  if (missing.length > MOST_NAMED) return _("{n} tables are still playing.", { n: missing.length });
  return _("Tables still playing: {tables}", { tables: missing.join(", ") });
}

/**
 * @param {TournamentView} tournament
 * @param {RoundView} latest
 * @param {StandingsView | null} standings
 * @returns {Part[]}
 */
function partsOf({ moment, seconds_left }, latest, standings) {
  if (moment === "seating") return [seats(latest)];
  if (moment === "playing") {
    const games = latest.tables.flatMap(({ table, game, fish }) =>
      game?.started && !fish
        ? { table, id: game.id, names: game.players.map((it) => it.name) }
        : [],
    );
    if (games.length) return [{ kind: "boards", heading: latest.title, games }];
    return [
      seconds_left === null ? seats(latest) : { kind: "clock", heading: latest.title, text: "" },
    ];
  }
  const groups = standings ? rankingsIn(standings) : [];
  const headed = (/** @type {string} */ heading, /** @type {string | null} */ group) =>
    group ? `${heading}: ${group}` : heading;
  const heading =
    moment === "finished" || latest.final
      ? _("Standings")
      : _("Standings after round {round}", { round: latest.round });
  /** @type {List[]} */
  const ranks = groups.map(({ title, lines }) => ({
    kind: "ranks",
    heading: headed(heading, title),
    lines,
  }));
  /** @type {List[]} */
  const winners = groups.map(({ title, lines }) => ({
    kind: "winners",
    heading: headed(_("The winners"), title),
    // After a final, the points would seem to contradict the ranks.
    lines: lines
      .filter((it) => Number(it.before) <= WINNING_RANKS)
      .map(({ before, label }) => ({ before, name: label, after: "" })),
  }));
  return moment === "finished" ? [...winners, ...ranks] : ranks;
}

/**
 * Who sits where, in the order in which a child looks for her name.
 * @param {RoundView} round
 * @returns {List}
 */
function seats({ title, tables }) {
  const lines = tables.flatMap((table) =>
    playersAt(table).map((it) => ({ before: "", name: it.label, after: String(table.table) })),
  );
  lines.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
  return { kind: "seats", heading: _("{round}: find your table", { round: title }), lines };
}

/**
 * A child who has not played yet has nothing to be ranked by, and is left out.
 * @param {StandingsView} standings
 */
function rankingsIn({ standings, tables }) {
  const played = new Map(
    standings.filter((it) => it.results.length).map((it) => [it.entrant, it.label]),
  );
  return tables.map(({ title, entrants, rows }) => ({
    title,
    lines: rows.slice(1).flatMap(([before, name, after], at) => {
      const label = played.get(entrants[at]);
      return label ? { before, name, after, label } : [];
    }),
  }));
}
