// The game as the scribe has tapped it: the saved lines, and on top of them those that wait.

import { isTurn, newLine, writeLine } from "./lines.js";

/** @import {EntriesView, LineView, SheetEntryView} from "../shared/python.js" */
/** @import {Write} from "./types.js" */

/**
 * A line of the list. It is saved, waits, or is saved and has a change that waits.
 * @typedef {{id: string, line: LineView, entry: SheetEntryView | null, write: Write | null}} Row
 */

/**
 * @typedef {object} Overview
 * @property {Row[]} rows
 * @property {LineView} next The next start or turn, with nothing tapped yet.
 * @property {number[]} order The seats that are in the game, from the next one on.
 * @property {boolean} isOver As far as the phone knows.
 * @property {boolean} isStopped
 * @property {boolean} isDeclared
 */

/**
 * @param {EntriesView} record
 * @param {Write[]} writes
 * @returns {Overview}
 */
export function overviewOf(record, writes) {
  const rows = rowsOf(record.entries, writes);
  let { due, order } = record.entries[0];
  let isOver = false;
  for (const { entry, line } of rows) {
    if (entry) [due, order, isOver] = [entry.due, entry.order, entry.ending !== null];
    else if (line.kind === "leave") order = order.filter((seat) => seat !== line.seat);
    else if (line.kind === "start" || isTurn(line)) {
      // A waiting line keeps its own number and player, whatever becomes of those before it.
      const passed = line.seat === null ? 0 : order.indexOf(line.seat) + 1;
      [due, order] = [line.turn + 1, [...order.slice(passed), ...order.slice(0, passed)]];
    }
  }
  const has = (/** @type {string} */ kind) => rows.some((row) => row.line.kind === kind);
  const last = rows[rows.length - 1];
  const blank = due ? newLine("turn", due, { seat: order[0] }) : newLine("start", 0);
  const next = last.entry?.unfinished ? { ...last.line, ruling: "", note: "" } : blank;
  const [isStopped, isDeclared] = [has("stop"), has("result")];
  return { rows, next, order, isOver: isOver || isStopped, isStopped, isDeclared };
}

/**
 * @param {SheetEntryView} entry
 * @returns {Row}
 */
export function savedRow(entry) {
  return { id: entry.id, line: entry.line, entry, write: null };
}

/**
 * @param {SheetEntryView[]} entries
 * @param {Write[]} writes
 */
function rowsOf(entries, writes) {
  let rows = entries.map(savedRow);
  for (const write of writes) {
    const { op, line, target } = write;
    const own = { id: write.id, line, entry: null, write };
    if (op === "undo") rows = rows.filter((row, at) => at === 0 || row.id !== target);
    if (op === "replace") rows = rows.map((it) => (it.id === target ? { ...it, line, write } : it));
    if (op === "add") {
      const isFinishedNow = (/** @type {Row} */ row) =>
        row.entry?.unfinished && (line.kind === "start" || isTurn(line));
      rows = [...rows.filter((row) => !isFinishedNow(row)), own];
    }
  }
  return rows;
}

/**
 * The game as a sheet, with all that waits. Without a record it has only that, and no names.
 * @param {EntriesView | null} record
 * @param {Write[]} writes
 * @param {LineView} [begun] A turn that is not finished, which goes in as a comment.
 */
export function sheetOf(record, writes, begun) {
  const names = record?.names ?? ["Player 1", "Player 2", "Player 3", "Player 4"];
  const lines = rowsOf(record?.entries ?? [], writes).map(({ entry, line, write }) => {
    if (entry && !write) return entry.text;
    const player = record && isTurn(line) ? `${names[line.seat ?? 0]}: ` : "";
    return `${isTurn(line) ? `${line.turn}. ` : ""}${player}${writeLine(line, names)}`;
  });
  const changes = record ? [] : writes.filter((it) => it.op !== "add");
  const remarks = changes.map(({ op, line }) => `# ${op} ${line.turn}: ${writeLine(line, names)}`);
  const last = begun?.white ? [`# ${begun.turn}. ${writeLine(begun, names)} ...`] : [];
  return [...(record?.header ?? []), ...remarks, ...lines.filter(Boolean), ...last, ""].join("\n");
}
