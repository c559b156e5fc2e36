// What has been typed of result slips and is not saved yet.
//
// Points are kept for a child and not for a seat, as another child may take that. Each tab has its
// own, which outlast a reload. For any other table, it begins with what another tab has left.

import { whyNot } from "../shared/backend.js";

/** @import {TableView} from "../shared/python.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {Points} from "../shared/tournament.js" */
/** @import {Send} from "./change.js" */
/** @import {ShownTable} from "./day.js" */

/**
 * What is typed for each entrant and for the `head`; the `seats` as they were when that began; and
 * `sent`, if saving it has been tried.
 * @typedef {Record<string, string>} Typed
 */

export const DID_NOT_PLAY = "\u2013";

export class Slips {
  /** Why each could not be saved. @type {Map<string, string>} */
  problems = new Map();
  /** Those that are on their way. @type {Set<string>} */
  sending = new Set();

  /**
   * @param {Store} tabStore
   * @param {Store} store
   * @param {string} tournament
   */
  constructor(tabStore, store, tournament) {
    this.stores = [tabStore, store];
    this.key = `slips:${tournament}`;
    tabStore.set(this.key, { ...store.get(this.key), ...tabStore.get(this.key) });
  }

  /** @returns {Record<string, Typed>} */
  get all() {
    return this.stores[0].get(this.key);
  }

  /**
   * A slip's fields. Whoever is known not to play has a dash from the start.
   * @param {ShownTable} table
   */
  fieldsOf(table) {
    const typed = this.all[nameOf(table)];
    const points = table.players.map(
      (it) => typed?.[it.entrant] ?? (table.left_out.includes(it.entrant) ? DID_NOT_PLAY : ""),
    );
    return { points, head: typed?.head ?? "" };
  }

  /**
   * What was typed for a table and has no field any more, as when another desk has saved its slip
   * or moved a child.
   * @param {ShownTable} table
   * @returns {Typed}
   */
  leftOver(table) {
    return this.typedAt(nameOf(table), hasFields(table) ? keysOf(table) : []);
  }

  /**
   * @param {string} name
   * @param {string[]} [except]
   * @returns {Typed}
   */
  typedAt(name, except = []) {
    const shown = Object.entries(this.all[name] ?? {}).filter(
      ([key, text]) => isField(key) && text.trim() && !except.includes(key),
    );
    return Object.fromEntries(shown);
  }

  /**
   * @param {ShownTable} table
   * @param {number | "head"} field A seat, or the head.
   * @param {string} text
   */
  type(table, field, text) {
    const key = field === "head" ? field : table.players[field].entrant;
    const before = this.all[nameOf(table)];
    this.keep(nameOf(table), { seats: seatsOf(table), ...before, [key]: text, sent: "" });
  }

  /**
   * Whether a child has changed seats since typing began, which someone who types blind misses.
   * It says so once.
   * @param {ShownTable} table
   */
  takeReseating(table) {
    const [typed, seats] = [this.all[nameOf(table)], seatsOf(table)];
    this.keep(nameOf(table), { ...typed, seats });
    return (typed?.seats ?? seats) !== seats;
  }

  /**
   * @param {string} name
   * @param {Typed} typed Whatever has been typed since is kept.
   */
  drop(name, typed) {
    const left = Object.entries(this.all[name] ?? {}).filter(([key, text]) => typed[key] !== text);
    this.keep(name, Object.fromEntries(left));
    this.problems.delete(name);
  }

  /**
   * Drops what was sent if the table's slip has all of it, as when the answer was lost. Whoever was
   * still typing is told even then, as her next keys go nowhere.
   * @param {ShownTable} table
   */
  dropSaved(table) {
    const [name, { players, slip, slip_head }] = [nameOf(table), table];
    const isSaved = Object.entries(this.typedAt(name)).every(([key, text]) => {
      if (key === "head") return slip_head?.startsWith(text.replace(/\W/g, "").toLowerCase());
      const saved = slip?.[players.findIndex((it) => `${it.entrant}` === key)];
      return saved !== undefined && JSON.stringify(pointsIn([text])) === JSON.stringify([saved]);
    });
    if (slip && isSaved && this.all[name]?.sent) this.drop(name, this.all[name]);
  }

  /**
   * Saves a slip for the children beside whom it was typed, unless the table has one by then.
   * @param {ShownTable} table
   * @param {Send<ShownTable>} send
   */
  async save(table, send) {
    const [name, { points, head }] = [nameOf(table), this.fieldsOf(table)];
    const slip = {
      round: table.round,
      table: table.table,
      points: pointsIn(points),
      game_head: head,
    };
    this.problems.delete(name);
    this.sending.add(name);
    try {
      await this.handIn(table, () => send("results", slip, (it) => [it.players, it.slip]));
    } catch (error) {
      this.problems.set(name, whyNot(error));
    } finally {
      this.sending.delete(name);
    }
  }

  /**
   * Keeps what is typed for a slip or a correction until `send` has saved it.
   * @template Answer
   * @param {ShownTable} table
   * @param {() => Promise<Answer>} send
   */
  async handIn(table, send) {
    const name = nameOf(table);
    const sent = this.typedAt(name, Object.keys(this.typedAt(name, keysOf(table))));
    this.keep(name, { ...this.all[name], sent: "yes" });
    const answer = await send();
    this.drop(name, sent);
    return answer;
  }

  /**
   * @param {string} name
   * @param {Typed} typed
   */
  keep(name, typed) {
    const kept = Object.keys(typed).some(isField) ? typed : undefined;
    for (const store of this.stores) store.set(this.key, { ...store.get(this.key), [name]: kept });
  }
}

/** @param {{round: number, table: number}} table */
export function nameOf({ round, table }) {
  return `${round},${table}`;
}

/** @param {Pick<TableView, "slip" | "players">} table */
export function hasFields({ slip, players }) {
  return !slip && players.length > 1;
}

/** @param {ShownTable} table */
function keysOf({ players, game }) {
  return [...players.map((it) => `${it.entrant}`), ...(game ? ["head"] : [])];
}

/** @param {string} key */
function isField(key) {
  return key !== "seats" && key !== "sent";
}

/** @param {ShownTable} table */
function seatsOf({ players }) {
  return players.map((it) => it.entrant).join();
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
  return others.find(hasFields);
}
