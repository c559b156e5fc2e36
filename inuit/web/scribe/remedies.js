// The ways out when a waiting write is refused. None of them gives a later turn to another child.

import { isSameTurn, isTurn, newLine } from "./lines.js";
import { trustTubs } from "./result.js";

/** @import {SheetEntryView} from "../shared/python.js" */
/** @import {Scribe} from "./scribe.js" */
/** @import {Write} from "./types.js" */

/** @typedef {"change" | "rule" | "unseen" | "fill" | "overwrite" | "now" | "discard"} Remedy */

const CANNOT_BE_MENDED = ["round-closed", "not-allowed", "turn-of-another"];
const ALREADY_THERE = ["turn-taken", "start-taken"];

/**
 * @param {Scribe} scribe
 * @param {Write} write
 * @returns {Remedy[]}
 */
export function remediesFor(scribe, write) {
  const { op, line, refusal } = write;
  const code = refusal?.code ?? "";
  const isPlay = line.kind === "start" || isTurn(line);
  if (op === "undo" || CANNOT_BE_MENDED.includes(code)) return ["discard"];
  /** @type {Remedy[]} */
  const choice = savedInstead(scribe, write) ? ["discard", "overwrite"] : ["discard"];
  if (["stale", "second-result"].includes(code)) return choice;
  if (op === "replace" || code === "turn-under-way") return ["change", "discard"];
  if (ALREADY_THERE.includes(code) || code === "turn-missing") {
    if (!isPlay) return ["now", "discard"];
    return code === "turn-missing" ? ["fill", "discard"] : choice;
  }
  /** @type {Remedy[]} */
  const ruling = refusal?.may_stand ? ["rule"] : [];
  if (["game-over", "after-stop"].includes(code)) return ["discard", ...ruling];
  if (isTurn(line)) return ["change", ...ruling, "unseen"];
  if (line.kind === "start") return ["change", ...ruling];
  return line.kind === "sighting" ? ["change", "discard"] : ["discard"];
}

/**
 * The entry that has a write's turn and player already.
 * @param {Scribe} scribe
 * @param {Write} write
 */
export function savedInstead({ record }, { line, target }) {
  const alike = record.entries.filter((entry) => isSameTurn(entry.line, line));
  return alike.find((entry) => entry.id === target) ?? alike[0];
}

/**
 * @param {Scribe} scribe
 * @param {Write} write
 * @param {Remedy} remedy
 * @param {string} reason For a ruling or a correction.
 * @param {SheetEntryView} [saved] What the scribe was shown as saved in its place.
 */
export function applyRemedy(scribe, write, remedy, reason, saved) {
  const { queue, record } = scribe;
  const { line, game, table } = write;
  const { due, order } = record.entries[record.entries.length - 1];
  const row = { id: write.id, line, entry: null, write };
  if (remedy === "change") scribe.open(write.target ?? write.id);
  if (remedy === "rule") scribe.writer.change(row, { ...line, ruling: reason });
  if (remedy === "unseen")
    scribe.writer.change(row, newLine("unseen", line.turn, { seat: line.seat }));
  if (remedy === "now") queue.change(write, { ...line, turn: due });
  if (remedy === "discard") discard(scribe, write, due);
  if (remedy === "fill") {
    queue.add({ game, table, op: "add", line: newLine("unseen", due, { seat: order[0] }) }, write);
  }
  if (remedy === "overwrite" && saved) {
    const change = { game, table, line, target: saved.id, was: saved.line, reason };
    if (!write.isTrusted) queue.add({ ...change, op: "replace" }, write);
    queue.remove(write.id);
    if (write.isTrusted) trustTubs(scribe, line.tubs, saved);
  }
}

/**
 * A stop or a result that waited behind a turn too many now comes in that turn's place.
 * @param {Scribe} scribe
 * @param {Write} write
 * @param {number} due
 */
function discard({ queue, writes }, write, due) {
  queue.remove(write.id);
  if (write.op !== "add" || !isTurn(write.line) || write.line.turn < due) return;
  for (const later of writes.filter((it) => it.op === "add" && it.order > write.order)) {
    if (isTurn(later.line)) return;
    queue.change(later, { ...later.line, turn: due });
  }
}
