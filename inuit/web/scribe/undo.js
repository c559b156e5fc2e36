// Undo takes back the last thing that the scribe did, wherever that is by now.

import { newDraft, withoutTap } from "./draft.js";

/** @import {Row} from "./outlook.js" */
/** @import {Scribe} from "./scribe.js" */
/** @import {Write} from "./types.js" */

/**
 * A whole line, or the correction of one.
 * @typedef {{id: string, row: Row, correction: Write | null}} Deed
 */

/**
 * @param {Scribe} scribe
 * @returns {Deed | null}
 */
export function lastDeed(scribe) {
  const { rows } = scribe.outlook;
  const waiting = scribe.writes.filter((it) => it.op !== "retract").pop();
  const mended = scribe.copies.get(scribe.game, "mended");
  const last = waiting ?? (mended?.head === scribe.record.head ? mended.write : null);
  const corrected = last?.was && rows.find((row) => row.id === last.target);
  if (last && corrected) return { id: last.id, row: corrected, correction: last };
  const row = rows[rows.length - 1];
  const isEmpty = row.line.kind === "start" && row.entry?.unfinished;
  return isEmpty ? null : { id: row.id, row, correction: null };
}

/**
 * @param {Scribe} scribe
 * @param {Deed} deed
 * @param {boolean} lastTapOnly Whether the rest of the line stays, to be tapped on.
 */
export function takeBack(scribe, { row, correction }, lastTapOnly) {
  const { line, entry, write } = row;
  if (correction?.was) {
    const { target, was, reason } = correction;
    if (scribe.queue.get(correction.id)) scribe.queue.withdraw(correction);
    else scribe.enqueue({ op: "replace", target, line: was, reason });
  } else if (line.kind === "start") {
    // A record cannot be without its start, so that is changed instead.
    scribe.keep("editor", withoutTap(newDraft(line, { row: row.id, isHeld: true })));
  } else {
    if (entry) scribe.enqueue({ op: "undo", target: entry.id, line });
    else if (write) scribe.queue.withdraw(write);
    if (lastTapOnly) scribe.keep("draft", withoutTap(newDraft(line, { isHeld: true })));
  }
}
