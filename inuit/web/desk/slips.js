// What has been typed of result slips and is not saved yet. It outlasts a reload.
// Points are kept for a child and not for a seat, as another child may take that.

/** @import {RoundView, TableView} from "../shared/python.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {Points} from "../shared/tournament.js" */

/** @typedef {{points: string[], head: string}} Typed */

export const DID_NOT_PLAY = "\u2013";

export class Slips {
  /** Why each could not be saved. @type {Map<string, string>} */
  problems = new Map();
  /** Those that are on their way. @type {Set<string>} */
  sending = new Set();

  /**
   * @param {Store} store
   * @param {string} tournament
   */
  constructor(store, tournament) {
    this.store = store;
    this.key = `slips:${tournament}`;
  }

  /**
   * A slip as it was typed. Whoever is known not to play has a dash from the start.
   * @param {number} round
   * @param {TableView} table
   * @returns {Typed}
   */
  typed(round, table) {
    const kept = this.store.get(this.key)?.[nameOf(round, table)];
    const points = table.players.map(
      (it) => kept?.[it.entrant] ?? (table.left_out.includes(it.entrant) ? DID_NOT_PLAY : ""),
    );
    return { points, head: kept?.head ?? "" };
  }

  /**
   * @param {number} round
   * @param {TableView} table
   * @param {number | "head"} field A seat, or the head.
   * @param {string} text
   */
  type(round, table, field, text) {
    const [all, name] = [this.store.get(this.key), nameOf(round, table)];
    const key = field === "head" ? field : table.players[field].entrant;
    this.store.set(this.key, { ...all, [name]: { ...all?.[name], [key]: text } });
  }

  /**
   * Drops what was typed for the tables of a round that have their slip now.
   * @param {RoundView} round
   */
  dropSaved({ round, tables }) {
    const saved = tables.filter((it) => it.slip).map((it) => nameOf(round, it));
    for (const name of saved) this.problems.delete(name);
    const all = Object.entries(this.store.get(this.key) ?? {});
    const left = all.filter(([name]) => !saved.includes(name));
    if (left.length < all.length)
      this.store.set(this.key, left.length ? Object.fromEntries(left) : null);
  }
}

/**
 * @param {number} round
 * @param {TableView} table
 */
export function nameOf(round, { table }) {
  return `${round},${table}`;
}

/**
 * The points in some fields; or else the seat of the first that has none.
 * @param {string[]} fields
 * @returns {Points | number}
 */
export function pointsIn(fields) {
  const words = fields.map((it) => it.trim());
  const wrong = words.findIndex((it) => !/^(\d{1,6}|[-\u2013\u2014])$/.test(it));
  return wrong < 0 ? words.map((it) => (/\d/.test(it) ? Number(it) : null)) : wrong;
}

/**
 * The table whose slip is to be typed after this one's: the next that has none, going round.
 * @param {TableView[]} tables
 * @param {number} after
 */
export function nextSlip(tables, after) {
  const others = [...tables.slice(after), ...tables.slice(0, after - 1)];
  return others.find((it) => !it.slip && it.players.length > 1);
}
