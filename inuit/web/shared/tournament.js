// A tournament as Python gives it, and the page's copy of its clock.

/** @import {TableView} from "./python.js" */

/** A table's points in seat order, with null for who did not play. @typedef {(number | null)[]} Points */

/** More tables than these are counted, and not listed. */
export const MOST_NAMED = 8;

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
 * @param {Pick<TableView, "players" | "left_out">} table
 */
export function playersAt({ players, left_out }) {
  return players.filter((it) => !left_out.includes(it.entrant));
}
