// Undo takes back the last thing that the scribe did, wherever that is by now.

import { newDraft, withoutTap } from "./draft.js";
import { isSameTurn, saysTheSame } from "./lines.js";

/** @import {Row} from "./overview.js" */
/** @import {Scribe} from "./scribe.js" */
/** @import {LineView} from "../shared/python.js" */

/**
 * A whole line; or with `was`, the change that was made to one.
 * @typedef {{row: Row, was: LineView | null}} Undoable
 */

/**
 * @param {Scribe} scribe
 * @returns {Undoable | null}
 */
export function lastUndoable(scribe) {
  const { rows } = scribe.overview;
  const change = scribe.copies.get(scribe.game, "change");
  const changed =
    change &&
    rows.find(({ line }) => isSameTurn(line, change.now) && saysTheSame(line, change.now));
  if (changed) return { row: changed, was: change.was };
  const row = rows[rows.length - 1];
  return row.line.kind === "start" && row.entry?.unfinished ? null : { row, was: null };
}

/**
 * Another phone may add or undo a turn while the question is open. Then nothing is taken back,
 * and this returns false.
 * @param {Scribe} scribe
 * @param {Undoable} asked
 * @param {boolean} lastTapOnly
 */
export function undoAsAsked(scribe, { row: { line } }, lastTapOnly) {
  const now = lastUndoable(scribe);
  const isSame = now?.row.line.turn === line.turn && saysTheSame(now.row.line, line);
  if (isSame) takeBack(scribe, now, lastTapOnly);
  return isSame;
}

/**
 * @param {Scribe} scribe
 * @param {Undoable} undoable
 * @param {boolean} lastTapOnly Whether the rest of the line stays, to be tapped on.
 */
export function takeBack(scribe, { row, was }, lastTapOnly) {
  if (was) {
    scribe.writer.change(row, was, "undo");
    scribe.copies.set(scribe.game, "change", null);
  } else if (row.line.kind === "start") {
    // A record cannot be without its start, so that is changed instead.
    scribe.keep("editor", withoutTap(newDraft(row.line, { row: row.id, isHeld: true })));
  } else {
    scribe.writer.remove(row);
    if (lastTapOnly) scribe.keep("draft", withoutTap(newDraft(row.line, { isHeld: true })));
  }
}
