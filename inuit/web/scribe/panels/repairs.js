// The slips that would explain why a turn is refused.

import { Unreachable } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { repairInWords } from "../../shared/reasons.js";
import { _ } from "../../shared/words.js";
import { isTurn } from "../lines.js";

/** @import {LineView, RepairView} from "../../shared/python.js" */
/** @import {Row} from "../overview.js" */
/** @import {Scribe} from "../scribe.js" */
/** @import {Controls} from "../view.js" */

/**
 * A repair of a saved turn leads to the board of that turn. Nothing changes until she saves it.
 * @param {Scribe} scribe
 * @param {Controls} controls
 * @param {RepairView[]} [repairs]
 */
export function repairCards(scribe, controls, repairs = []) {
  return repairs.map((repair) => {
    const saved = scribe.overview.rows.filter(({ entry }) => entry && !entry.unfinished);
    const row = saved.find(({ line }) => isFor(repair, line));
    const show = row && (() => controls.act(() => sketch(scribe, row, repair)));
    return make(
      "div",
      { class: "repair" },
      ...repairInWords(repair),
      show && button(_("Show it on the board"), show),
    );
  });
}

/**
 * Opens a row, and then taps the repair in. With no connection, that is left to the scribe.
 * @param {Scribe} scribe
 * @param {Row} row
 * @param {RepairView} repair
 */
async function sketch(scribe, { id }, repair) {
  scribe.open(id);
  const opened = JSON.stringify(scribe.editor);
  try {
    const target = id.split(".").map(Number);
    const entries = await scribe.entriesWith({ line: repair.text, target });
    const mended = entries.find(({ line }) => isFor(repair, line));
    if (mended && JSON.stringify(scribe.editor) === opened) scribe.amend(mended.line);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
  }
}

/**
 * @param {RepairView} repair
 * @param {LineView} line
 */
function isFor({ turn }, line) {
  return turn ? isTurn(line) && line.turn === turn : line.kind === "start";
}
