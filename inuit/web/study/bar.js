// The two rows above a lesson: its verdict and its saving, and the tools for the board.

import { button } from "../shared/controls.js";
import { byId, drawInto, make } from "../shared/dom.js";
import { link } from "../shared/fields.js";
import { addressOfPage } from "../shared/page.js";
import { tell } from "../shared/panel.js";
import { _ } from "../shared/words.js";
import { showMenu } from "./panels/more.js";
import { saveLesson } from "./panels/saving.js";
import { inBrief, verdictOf } from "./panels/verdict.js";
import { beginDrawing, beginNote, beginQuestion } from "./tools/annotating.js";
import { beginArranging } from "./tools/arranging.js";
import { beginPlaying, isAtOpenEnd, stopPlaying } from "./tools/playing.js";

/** @import {Study} from "./study.js" */
/** @import {Controls} from "./trays/tray.js" */

/**
 * @param {Controls} controls
 * @param {() => void} chooseFiles
 */
export function drawBar(controls, chooseFiles) {
  const { study, act } = controls;
  const { id, stepper, isSaved, isDrafting, reviewing, tool } = study;
  const [{ line }, { audits }] = [stepper, study.view];
  // A branch has warnings by its nature, and no slip has its head. Only its faults are worth showing.
  const audited = audits[line].ok ? 0 : line;
  const verdict = { ...audits[audited], short_head: audits[0].short_head };
  const label = stepper.lesson.lines[audited].label;
  const kept = study.lessons.areLasting
    ? _("Not saved to a file")
    : _("Not saved to a file, and this browser cannot keep it");
  const lacking = study.isHandedOut ? _("Saved without names") : kept;
  const state = isSaved ? _("Nothing unsaved") : lacking;
  const isDue = !isSaved && !study.isHandedOut;
  const check = (/** @type {string} */ head) => study.ask("audits", { head });
  drawInto(byId("lesson-tools"), [id, label, verdict, state, isDrafting], () => [
    link(_("Start page"), addressOfPage("study"), { class: "button" }),
    button(
      [inBrief(verdict), make("small", {}, verdict.short_head)],
      () => tell(label, ...verdictOf(verdict, check)),
      { id: "verdict", class: verdict.ok ? "good" : "warning" },
    ),
    make("p", { id: "saved", role: "status", class: isDue && "warning" }, state),
    button(_("Save the lesson"), () => act(() => saveLesson(study)), {
      class: isDue && !isDrafting && "main",
      disabled: isDrafting,
    }),
  ]);
  const play = isAtOpenEnd(study) && !tool ? _("Play on") : _("Play another move");
  const mayUndo = study.earlier.length > 0 && !isDrafting;
  const shows = [id, tool?.kind, play, mayUndo, Boolean(reviewing)];
  drawInto(byId("board-tools"), shows, () => [
    toolButton(controls, "play", play, beginPlaying),
    toolButton(controls, "note", _("Note"), beginNote),
    toolButton(controls, "draw", _("Draw"), beginDrawing),
    toolButton(controls, "ask", _("Question"), beginQuestion),
    toolButton(controls, "arrange", _("Set up"), beginArranging),
    make("span", { class: "grow" }),
    reviewing && make("progress", { id: "reviewed", "aria-label": _("Reviewing") }),
    reviewing &&
      button(_("Stop the review"), () => act(() => Object.assign(study, { reviewing: null }))),
    button(_("Undo"), () => act(() => study.undo()), { disabled: !mayUndo, "data-repeats": true }),
    button(_("More"), () => showMenu(controls, chooseFiles), { disabled: isDrafting }),
  ]);
  if (reviewing) byId("reviewed").setAttribute("value", String(reviewing.done));
}

/**
 * @param {Controls} controls
 * @param {string} kind
 * @param {string} label
 * @param {(study: Study) => unknown} begin
 */
function toolButton({ study, act }, kind, label, begin) {
  const isInHand = study.tool?.kind === kind;
  const press = async () => {
    if (study.isDrafting) return;
    if (study.tool?.kind === "play") await stopPlaying(study, study.tool);
    study.tool = null;
    if (!isInHand) await begin(study);
  };
  const state = { "aria-pressed": String(isInHand), disabled: study.isDrafting && !isInHand };
  return button(label, () => act(press), { id: `tool-${kind}`, ...state });
}
