// Holding the fish in the real tubs against the taps, which needs no network.

import { newLine } from "./lines.js";
import { savedRow } from "./overview.js";
import { sketchOf } from "./sketch.js";

/** @import {SheetEntryView} from "../shared/python.js" */
/** @import {Tub} from "../shared/types.js" */
/** @import {Scribe} from "./scribe.js" */

/**
 * Each player whose count is not what was tapped.
 * @param {Scribe} scribe
 * @param {(Tub | null)[]} tubs
 */
export function differences({ record, overview }, tubs) {
  const sketch = sketchOf(record, overview.rows);
  return tubs.flatMap((counted, seat) => {
    const tapped = sketch.tubs[seat];
    return counted && counted.join() !== tapped.join() ? { seat, counted, tapped } : [];
  });
}

/**
 * Declares a count, after a sighting that sets the record to it.
 * No sighting may follow a stop, so the stop is taken back, and made again unless the fish that
 * were missing have ended the game.
 * @param {Scribe} scribe
 * @param {(Tub | null)[]} counted
 * @param {SheetEntryView} [saved] A result that it replaces.
 */
export function trustTubs(scribe, counted, saved) {
  if (saved) scribe.writer.remove(savedRow(saved));
  const differing = differences(scribe, counted).map((it) => it.seat);
  const stop = scribe.overview.rows.find((row) => row.line.kind === "stop");
  const tubs = counted.map((tub, seat) => (differing.includes(seat) ? tub : null));
  if (differing.length) {
    if (stop) scribe.writer.remove(stop, true);
    scribe.writer.add(newLine("sighting", scribe.next.turn, { tubs }), { isForResult: true });
    if (stop) scribe.writer.add(stop.line, { isForResult: true });
  }
  scribe.close("result", { tubs: counted }, { isTrusted: true });
}
