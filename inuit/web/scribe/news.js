// What someone else has done to the record, which the scribe is told.

import { factsOf } from "./lines.js";
import { overviewOf } from "./overview.js";

/** @import {EntriesView, LineView} from "../shared/python.js" */
/** @import {Write} from "./types.js" */

/**
 * @typedef {object} News
 * @property {"added" | "changed" | "removed"} what
 * @property {LineView | null} line Null for something else, such as a name.
 * @property {boolean} hadHead Whether a head may be on the slip already.
 */

/**
 * Null if all that is new was written on this phone.
 * @param {EntriesView} before
 * @param {EntriesView} after
 * @param {Write[]} writes Those that wait.
 * @param {string} mark How the ids of this phone's writes begin.
 * @returns {News | null}
 */
export function newsBetween(before, after, writes, mark) {
  const own = after.receipts.filter(
    ({ write_id, after: start }) =>
      start >= before.events &&
      (write_id.startsWith(mark) || writes.some((it) => it.id === write_id)),
  );
  const added = own.reduce((sum, it) => sum + it.added, 0);
  if (before.head === after.head || (added && before.events + added === after.events)) return null;
  const arrived = writes.filter((write) => own.some((it) => it.write_id === write.id));
  const { rows, isDeclared: hadHead } = overviewOf(before, arrived);
  const { entries } = after;
  const at = rows.findIndex(
    ({ line }, index) => !entries[index] || factsOf(line) !== factsOf(entries[index].line),
  );
  const row = rows[at];
  if (!row || row.entry?.unfinished) {
    const isLonger = row || entries.length > rows.length;
    const line = isLonger ? entries[entries.length - 1].line : null;
    return { what: line ? "added" : "changed", line, hadHead };
  }
  const isGone = entries.length < rows.length && !entries.some((it) => it.id === row.id);
  return { what: isGone ? "removed" : "changed", line: row.line, hadHead };
}

/**
 * The news to tell if the scribe has yet to take note of earlier news.
 * @param {News | null} earlier
 * @param {News} later
 */
export function joined(earlier, later) {
  const hadHead = later.hadHead || Boolean(earlier?.hadHead);
  return { ...(later.line || !earlier ? later : earlier), hadHead };
}
