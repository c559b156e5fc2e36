// The panels that ask before something is taken back, changed or let stand.

import { Refusal, Unreachable } from "../../shared/backend.js";
import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import { _ } from "../../shared/words.js";
import { sheetOf } from "../outlook.js";
import { applyRemedy, remediesFor, savedInstead } from "../remedies.js";
import { titleOf } from "../summary.js";
import { lastDeed, takeBack } from "../undo.js";
import { closeButton, form, lineCard, textField } from "./forms.js";
import { sheetButton } from "./turns.js";

/** @import {Position, Refused} from "../../shared/types.js" */
/** @import {Remedy} from "../remedies.js" */
/** @import {Scribe} from "../scribe.js" */
/** @import {Line} from "../types.js" */
/** @import {Panel} from "./panels.js" */

const USUAL_REASON = _("Mended by the scribe");

/** Where the service's words speak of commands or notation. @type {Record<string, string>} */
const OWN_WORDS = {
  "not-started": _("The figures are not on the board yet."),
  "second-result": _("The game has a result already."),
  "program-rolls": _("The program rolls in this game, so it needs no scribe."),
  "turn-under-way": _("The record has this turn under way, and it began otherwise."),
  "sheet-differs": _("The record has a start already."),
};

/** @type {Record<Remedy, string>} */
const REMEDIES = {
  change: _("Change it on the board"),
  rule: _("It was played so"),
  unseen: _("Put it down as not seen"),
  fill: _("Put the missing turn down as not seen"),
  overwrite: _("Replace the saved one with mine"),
  now: _("Save it after the last turn"),
  discard: _("Discard mine"),
};

/** @type {Panel} */
export function undoPanel(scribe, controls, { deed: asked }) {
  const deed = lastDeed(scribe);
  if (!deed) return [_("Undo"), closeButton(controls)];
  const { line, entry } = deed.row;
  // Another phone may have added a turn while the question was open. That one was not asked about.
  const undo = (/** @type {boolean} */ lastTapOnly) => () => {
    const now = lastDeed(scribe);
    if (now && isSameDeed(now.row.line, line, now.id === asked)) {
      controls.act(() => takeBack(scribe, now, lastTapOnly));
    } else controls.open({ name: "undo", deed: now?.id });
  };
  const isPartial = !deed.correction && line.kind === "turn" && !entry?.unfinished;
  const whole = deed.correction ? _("Take back this change") : _("Take all of it back");
  return [
    _("Undo"),
    card(scribe, line),
    (isPartial || (line.kind === "start" && !deed.correction)) &&
      button(_("Take back the last tap"), undo(true), { id: "undo-tap" }),
    (line.kind !== "start" || deed.correction) && button(whole, undo(false), { id: "undo-all" }),
    closeButton(controls),
  ];
}

/**
 * A line that waited gets another id when it is saved.
 * @param {Line} now
 * @param {Line} asked
 * @param {boolean} hasSameId
 */
function isSameDeed(now, asked, hasSameId) {
  return hasSameId || (now.kind === asked.kind && now.turn === asked.turn);
}

/** @type {Panel} */
export function faultPanel(scribe, controls, { fault, mayStand }) {
  const rule = (/** @type {Record<string, string>} */ { ruling }) => {
    scribe.amend({ ruling });
    if (scribe.row?.entry) controls.open({ name: "compare" });
    else controls.act(() => scribe.finish());
  };
  const title = _("This breaks a rule");
  const problem = make("p", { class: "warning" }, fault);
  if (!mayStand) {
    const advice = _("If the board here is not as on the table, see More: What is on the table.");
    return [title, problem, make("p", {}, advice), closeButton(controls)];
  }
  return [title, form(controls, REMEDIES.rule, rule, problem, rulingField())];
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
  const { turn } = scribe.draft.line;
  const later = { text: _("It is checked when it is sent."), isRefused: false };
  try {
    /** @type {Position | null} */
    const tried = await scribe.tryChange();
    if (!tried) return later;
    const moves = entries[entries.length - 1].scene.points.flatMap((before, seat) => {
      const values = { player: names[seat], before, after: tried.players[seat].points };
      return before === values.after ? [] : _("Points of {player}: {before} → {after}.", values);
    });
    return { text: moves.join(" ") || _("The points stay as they are."), isRefused: false };
  } catch (error) {
    if (error instanceof Unreachable) return later;
    if (error instanceof Refusal) return { text: problemOf(error.refused, turn), isRefused: true };
    throw error;
  }
}

/** @type {Panel} */
export function refusalPanel(scribe, controls, { write: id, remedy: asked }) {
  const write = scribe.queue.get(id);
  if (!write?.refusal) return [_("Nothing is refused any more."), closeButton(controls, _("OK"))];
  const apply = (/** @type {Remedy} */ remedy, reason = USUAL_REASON) =>
    controls.act(() => {
      const now = scribe.queue.get(id);
      if (now?.refusal) applyRemedy(scribe, now, remedy, reason);
    });
  const { line, refusal } = write;
  const problem = make("p", { id: "refusal", class: "warning" }, problemOf(refusal, line.turn));
  const sheet = sheetButton(() => sheetOf(scribe.record, scribe.writes));
  const title = write.op === "undo" ? _("Could not be taken back") : _("Could not be saved");
  const saved = refusal.code.endsWith("-taken") && savedInstead(scribe, line);
  const facts = [
    card(scribe, line),
    problem,
    saved ? lineCard(saved.line, scribe.record.names, _("Saved")) : null,
  ];
  if (asked === "rule") {
    const rule = (/** @type {Record<string, string>} */ { ruling }) => apply("rule", ruling);
    return [title, form(controls, REMEDIES.rule, rule, ...facts, rulingField())];
  }
  if (asked) {
    const warning = make("p", {}, _("What you tapped for it is then gone."));
    const label = REMEDIES[/** @type {Remedy} */ (asked)];
    return [title, form(controls, label, () => apply(asked), ...facts, warning, sheet)];
  }
  const buttons = remediesFor(scribe, write).map((remedy) => {
    const asksFirst = ["rule", "unseen", "discard"].includes(remedy);
    const press = () =>
      asksFirst ? controls.open({ name: "refusal", write: id, remedy }) : apply(remedy);
    return button(REMEDIES[remedy], press, { "data-remedy": remedy });
  });
  const later = scribe.writes.length > 1 && _("The turns after it wait, and keep their players.");
  return [title, ...facts, make("p", {}, later), ...buttons, closeButton(controls, _("Later"))];
}

/**
 * @param {Pick<Refused, "code" | "problem" | "turn">} refusal
 * @param {number} own The turn that was sent.
 */
function problemOf({ code, problem, turn }, own) {
  if (turn === null || turn <= own) return OWN_WORDS[code] ?? problem;
  const broken = _("Turn {turn} would then break a rule.", { turn });
  return `${broken} ${problem} ${_("Mend that turn first, or give it a ruling.")}`;
}

function rulingField() {
  return textField(_("If it stands all the same, say why:"), "ruling", { required: true });
}

/**
 * @param {Scribe} scribe
 * @param {Line} line
 */
function card({ record: { names } }, line) {
  return lineCard(line, names, ...titleOf(line, names));
}
