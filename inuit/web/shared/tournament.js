// A tournament as Python gives it, and the page's copy of its clock.

/** @import {Position} from "./types.js" */

/** @typedef {{entrant: number, name: string, label: string}} Who */
/** @typedef {Who & {class: string | null, group: string | null, presence: string, pin: number | null, short_name: string | null}} Entrant */
/** A table's points in seat order, with null for who did not play. @typedef {(number | null)[]} Points */

/**
 * @typedef {object} Table
 * @property {number} table
 * @property {Who[]} players
 * @property {number[]} left_out
 * @property {Points | null} fish The result that counts.
 * @property {"slip" | "record" | null} kind
 * @property {Points | null} slip
 * @property {Points | null} record
 * @property {boolean} disputed
 * @property {string | null} trouble
 * @property {Position | null} game
 * @property {boolean} begun
 * @property {boolean} has_room
 * @property {string | null} slip_head
 * @property {boolean | null} slip_head_fits
 */

/**
 * @typedef {object} Round
 * @property {number} round
 * @property {boolean} final
 * @property {string} title
 * @property {Table[]} tables
 * @property {{code: string, message: string}[]} unmet
 * @property {number[]} resting
 */

/** @typedef {Pick<Round, "round" | "final" | "title"> & {missing: number[], disputed: number[]}} Outline */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} head
 * @property {number} events
 * @property {string | null} title
 * @property {Entrant[]} entrants
 * @property {Round | null} latest
 * @property {Outline[]} outline
 * @property {{message: string}[]} moved
 * @property {{tie_breaks: string[], classes_apart: boolean, groups_separate: boolean}} settings
 * @property {"arriving" | "seating" | "playing" | "between" | "finished"} moment
 * @property {number | null} seconds_left
 * @property {boolean} measured Whether there is ice paper for its rules.
 */

/**
 * @typedef {object} Standings
 * @property {(Who & {results: unknown[]})[]} standings
 * @property {{title: string | null, entrants: number[], rows: string[][]}[]} tables
 * @property {string[]} key
 * @property {string[]} explanation
 */

/** Counts down from what the service last said, so that a device's own time need not be right. */
export class Clock {
  /** @type {number | null} */
  timeUp = null;

  /** @param {() => number} now In milliseconds. */
  constructor(now) {
    this.now = now;
  }

  /** @param {number | null} seconds */
  set(seconds) {
    const timeUp = seconds === null ? null : this.now() + seconds * 1000;
    // Answers take their time, and the seconds would jump to and fro with them.
    const isSame = timeUp !== null && this.timeUp !== null && Math.abs(timeUp - this.timeUp) < 2000;
    if (!isSame) this.timeUp = timeUp;
  }

  /** The time left, such as 4:05; or nothing if there is no clock. */
  get text() {
    if (this.timeUp === null) return "";
    const left = Math.max(0, Math.ceil((this.timeUp - this.now()) / 1000));
    return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }

  get isUp() {
    return this.timeUp !== null && this.timeUp <= this.now();
  }
}

/**
 * Those at a table who play there.
 * @param {Pick<Table, "players" | "left_out">} table
 */
export function playersAt({ players, left_out }) {
  return players.filter((it) => !left_out.includes(it.entrant));
}
