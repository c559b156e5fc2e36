// The panels that ask before a line is taken back or changed.

import { Refusal, Unreachable } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { _ } from "../../shared/words.js";
import { titleOf } from "../summary.js";
import { lastUndoable, undoAsAsked } from "../undo.js";
import { closeButton, form, lineCard, textField, titledCard } from "./forms.js";
import { problemOf, USUAL_REASON } from "./refusals.js";

/** @import {Scribe} from "../scribe.js" */
/** @import {Panel} from "./panels.js" */

/** @type {Panel} */
export function undoPanel(scribe, controls, { isLate }) {
  const asked = !isLate && lastUndoable(scribe);
  const late = _("Nothing was taken back, as someone else has changed the last turn meanwhile.");
  if (!asked) return [_("Undo"), make("p", {}, late), closeButton(controls, _("OK"))];
  const [{ line, entry }, { was }, { names }] = [asked.row, asked, scribe.record];
  const undo = (/** @type {boolean} */ lastTapOnly) => () =>
    controls.open(undoAsAsked(scribe, asked, lastTapOnly) ? null : { name: "undo", isLate: true });
  const hasTaps = !was && ["start", "turn"].includes(line.kind) && !entry?.unfinished;
  const whole = was ? _("Take back this change") : _("Take all of it back");
  return [
    _("Undo"),
    titledCard(line, names),
    was && lineCard(was, names, _("Before")),
    hasTaps && button(_("Take back the last tap"), undo(true), { id: "undo-tap" }),
    (was || line.kind !== "start") && button(whole, undo(false), { id: "undo-all" }),
    closeButton(controls),
  ];
}

/** @type {Panel} */
export function comparePanel(scribe, controls) {
  const { row, draft, record } = scribe;
  if (!row) return [_("Turns"), closeButton(controls)];
  const outcome = make("p", { id: "outcome", role: "status" }, "…");
  const fields = form(
    controls,
    _("Save the change"),
    ({ reason }) => controls.act(() => scribe.finish(reason || USUAL_REASON)),
    lineCard(row.line, record.names, _("Before")),
    lineCard(draft.line, record.names, _("After")),
    outcome,
    textField(_("Reason"), "reason", { placeholder: USUAL_REASON }),
  );
  outcomeOf(scribe).then(({ text, isRefused }) => {
    outcome.replaceChildren(text);
    outcome.classList.toggle("warning", isRefused);
    fields.querySelector("button.main")?.toggleAttribute("disabled", isRefused);
  });
  return [make("span", {}, ...titleOf(row.line, record.names)), fields];
}

/**
 * What the change would do to the points, or why it cannot be made.
 * @param {Scribe} scribe
 */
async function outcomeOf(scribe) {
  const { entries, names } = scribe.record;
  const { line } = scribe.draft;
  const later = { text: _("It is checked when it is sent."), isRefused: false };
  try {
    const tried = await scribe.tryChange();
    if (!tried) return later;
    const moves = entries[entries.length - 1].scene.points.flatMap((before, seat) => {
      const values = { player: names[seat], before, after: tried[seat] };
      return before === values.after ? [] : _("Points of {player}: {before} → {after}.", values);
    });
    return { text: moves.join(" ") || _("The points stay as they are."), isRefused: false };
  } catch (error) {
    if (error instanceof Unreachable) return later;
    if (error instanceof Refusal) return { text: problemOf(error.refused, line), isRefused: true };
    throw error;
  }
}
