// Playing another move: beginning a branch, and the class's taps in it.

import { _ } from "../../shared/words.js";

/** @import {Study} from "../study.js" */
/** @import {PlayTool} from "../types.js" */

/**
 * Whether the screen shows the end of a branch that can go on.
 * @param {Study} study
 */
export function isAtOpenEnd({ stepper, view }) {
  const { frame, last, line } = stepper;
  return Boolean(view.due[line]) && frame.entry === last.entry;
}

/** @param {Study} study */
export async function beginPlaying(study) {
  if (study.pending) return;
  if (isAtOpenEnd(study)) return playOn(study, study.stepper.line, null, false);
  const title = freeTitle(study, (number) => _("What if? ({number})", { number }));
  const isUnseen = Boolean(study.stepper.frame.roll?.slice(1, 3).includes(null));
  await study.change("branches", { ...study.place, title }, () =>
    playOn(study, study.view.due.length - 1, study.view.digest, isUnseen),
  );
}

/**
 * @param {Study} study
 * @param {(number: number) => string} numbered
 */
export function freeTitle({ view }, numbered) {
  let number = 1;
  while (view.shown.lines.some((it) => it.label === numbered(number))) number += 1;
  return numbered(number);
}

/**
 * The option that a tap on the board means.
 * @param {Study} study
 * @param {PlayTool} tool
 */
export function chosenOption({ view }, { line, verb }) {
  const options = view.due[line]?.options ?? [];
  return options.find((it) => it.verb === verb) ?? options[0] ?? null;
}

/**
 * Quick taps go out one after another. One that is no longer legal in its turn is dropped.
 * @param {Study} study
 * @param {PlayTool} tool
 * @param {string} action
 * @param {() => boolean} isLegal
 */
export function play(study, tool, action, isLegal) {
  const due = () => study.view.shown.lines[tool.line]?.frames.slice(-1)[0]?.entry ?? 0; // The start may be its parent's.
  const entry = due();
  const body = () => (entry === due() && isLegal() ? { line: tool.line, action } : null);
  return study.change("moves", body, () => {
    if (entry !== due()) tool.verb = null;
    showEnd(study, tool);
  });
}

/**
 * @param {Study} study
 * @param {PlayTool} tool
 * @param {boolean} toTheEnd
 */
export async function letBotsPlay(study, tool, toTheEnd) {
  if (study.pending) return;
  await study.change("bots", { line: tool.line, to_the_end: toTheEnd }, () => showEnd(study, tool));
}

/**
 * False once the class has stepped elsewhere, or the branch is over.
 * @param {Study} study
 * @param {PlayTool} tool
 */
export function isStillPlaying({ stepper, view }, { line }) {
  return stepper.line === line && stepper.isAtEnd && Boolean(view.due[line]);
}

/**
 * A branch in which nothing was played is not worth keeping.
 * @param {Study} study
 * @param {PlayTool} tool
 */
export async function stopPlaying(study, { begunAs, line }) {
  study.tool = null;
  if (begunAs !== study.view.digest || study.pending) return;
  if (study.earlier.length) return study.undo();
  await study.removeBranch(line); // A reload has taken what Undo goes back to.
  study.earlier = [];
}

/**
 * @param {Study} study
 * @param {number} line
 * @param {string | null} begunAs
 * @param {boolean} isRolledAnew
 */
function playOn(study, line, begunAs, isRolledAnew) {
  study.tool = { kind: "play", line, verb: null, begunAs, isRolledAnew };
  showEnd(study, study.tool);
}

/**
 * @param {Study} study
 * @param {PlayTool} tool
 */
function showEnd({ stepper }, { line }) {
  stepper.follow(line);
  stepper.goToEnd();
}
