// The slips that would explain why a turn is refused.

import { Unreachable } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { repairInWords } from "../../shared/reasons.js";
import { _ } from "../../shared/words.js";
import { newId } from "../../shared/writes.js";
import { isTurn } from "../lines.js";

/** @import {EntriesView, RepairView} from "../../shared/python.js" */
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
    const row = scribe.overview.rows.find(
      ({ entry, line }) =>
        entry &&
        !entry.unfinished &&
        (repair.turn ? isTurn(line) && line.turn === repair.turn : line.kind === "start"),
    );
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
async function sketch(scribe, { id }, { text }) {
  scribe.open(id);
  const [{ head }, opened] = [scribe.record, JSON.stringify(scribe.editor)];
  const change = { op: "try", line: text, target: id.split(".").map(Number), reason: "?" };
  try {
    /** @type {EntriesView} */
    const { entries } = await scribe.session.connection.post(`games/${scribe.game}/writes`, {
      ...change,
      head,
      write_id: newId(),
    });
    if (JSON.stringify(scribe.editor) === opened) scribe.amend(entries[0].line);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
  }
}
