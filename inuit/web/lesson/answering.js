// The buttons under a question: what is allowed, and the check of a child's answer.

import { button, verbButton, verbLabel } from "../shared/controls.js";
import { byId, drawInto, make } from "../shared/dom.js";
import { _ } from "../shared/words.js";
import { isCheckable } from "./attempt.js";

/** @import {Board} from "../shared/board.js" */
/** @import {Child} from "../shared/dom.js" */
/** @import {Stepper} from "./stepper.js" */
/** @import {OptionView, QuestionView} from "../shared/python.js" */
/** @import {Act} from "./view.js" */

const LONGEST_ANSWER = 80;

/**
 * @param {Stepper} stepper
 * @param {Board} board
 * @param {Act} act
 * @param {boolean} isAsking
 */
export function drawAnswering(stepper, board, act, isAsking) {
  const { frame, attempt, line, index } = stepper;
  const { question, options = [] } = frame;
  const isChecked = isAsking && question && isCheckable(question);
  const hasHints = isAsking && frame.kind === "roll";
  const shown = [line, index, isChecked && question, hasHints && attempt.hint];
  drawInto(byId("answering"), shown, () => [
    ...(isChecked ? checking(stepper, question, act) : []),
    ...(hasHints ? hints(stepper, options, act) : []),
  ]);
  const hint = hasHints && attempt.hint !== null ? options[attempt.hint] : undefined;
  const isShown = isChecked && attempt.outcome === "shown";
  board.light(isShown ? question.holes : (hint?.holes ?? []));
  board.lit = []; // A child may point at any hole, so none draws a tap to itself.
  board.markFloes("allowed", (!isShown && hint?.floes) || []);
  const said = isChecked && attempt.outcome ? outcomeOf(stepper, question, board) : "";
  const isHinting = hasHints && attempt.hint !== null;
  drawInto(byId("outcome"), [said, isHinting, hint, frame.roll], () => [
    said || (isHinting && allowedBy(hint, board, frame.roll?.[0] === "choose")),
  ]);
  byId("outcome").className = (said && attempt.outcome) || "";
}

/**
 * @param {Stepper} stepper
 * @param {QuestionView} question
 * @param {Act} act
 * @returns {Child[]}
 */
function checking(stepper, question, act) {
  const check = () => act(() => stepper.check());
  const change = (/** @type {Partial<Stepper["attempt"]>} */ parts) =>
    act(() => Object.assign(stepper.attempt, parts));
  const typing = /** @type {HTMLInputElement} */ (
    make("input", {
      id: "answer",
      value: stepper.attempt.typed,
      maxlength: LONGEST_ANSWER,
      autocomplete: "off",
      "aria-label": _("Your answer"),
      oninput: () => change({ typed: typing.value, outcome: null }),
      onkeydown: (event) => /** @type {KeyboardEvent} */ (event).key === "Enter" && check(),
    })
  );
  const how = question.needs_all ? _("Tap all the right holes.") : _("Tap a hole.");
  return [
    question.answers.length ? typing : make("p", {}, how),
    button(_("Check"), check, { id: "check", class: "main" }),
    button(_("Show the answer"), () => change({ outcome: "shown" })),
  ];
}

/**
 * @param {Stepper} stepper
 * @param {OptionView[]} options
 * @param {Act} act
 * @returns {Child[]}
 */
function hints(stepper, options, act) {
  const { hint } = stepper.attempt;
  const choose = (/** @type {number | null} */ chosen) => () =>
    act(() => Object.assign(stepper.attempt, { hint: chosen, outcome: null }));
  const pressed = { id: "allowed", "aria-pressed": String(hint !== null) };
  const verbs = hint === null || options.length < 2 ? [] : options;
  return [
    button(_("What is allowed?"), choose(hint === null ? 0 : null), pressed),
    ...verbs.map(({ verb }, at) => verbButton(verb, at === hint, choose(at))),
  ];
}

/**
 * @param {OptionView | undefined} option
 * @param {Board} board
 * @param {boolean} isFree Whether the roll allows several actions, of which one opens the way to more.
 */
function allowedBy(option, board, isFree) {
  if (!option) return _("Nothing can be done with this roll.");
  const verb = verbLabel(option.verb);
  const order = isFree
    ? _("That is only the first action. After it, others may become possible.")
    : option.waits && _("For some of them, the other die must be played first.");
  if (option.floes?.length) return `${_("{verb}: a yellow floe.", { verb })} ${order || ""}`;
  const names = make(
    "span",
    { class: "unseen" },
    option.holes?.map((it) => board.name(it)).join(", "),
  );
  return make("span", {}, _("{verb}: the yellow holes.", { verb }), names, ` ${order || ""}`);
}

/**
 * @param {Stepper} stepper
 * @param {QuestionView} question
 * @param {Board} board
 */
function outcomeOf({ attempt }, question, board) {
  if (attempt.outcome === "right") return _("That is right!");
  if (attempt.outcome === "partly") return _("Right so far, and there is more.");
  if (attempt.outcome === "wrong") return _("Not quite. Try again!");
  const answers = [...question.holes.map((it) => board.name(it)), ...question.answers];
  return _("Right: {answers}", { answers: answers.join(question.needs_all ? ", " : " / ") });
}
