// A place in a lesson, as the address keeps it over a reload.

/** @import {Stepper} from "./stepper.js" */

/**
 * The address with the stepper's place. Its other values stay.
 * @param {string} fragment
 * @param {Stepper} stepper
 * @param {boolean} isLive Whoever is at the end of a live game comes back to its end, not to this turn.
 */
export function withPlace(fragment, stepper, isLive) {
  const { frames, frame, index } = stepper;
  const address = new URLSearchParams(fragment);
  const step = index - frames.findIndex((it) => it.turn === frame.turn);
  const values = {
    turn: !(isLive && stepper.isAtEnd) && frame.turn,
    step: frames[index + 1]?.turn === frame.turn && step,
    branch: stepper.line || false,
    quiz: stepper.isQuiz && 1,
    "by-action": stepper.isByAction && 1,
  };
  for (const [name, value] of Object.entries(values)) {
    if (value === false) address.delete(name);
    else address.set(name, String(value));
  }
  return String(address);
}

/**
 * @param {string} fragment
 * @param {Stepper} stepper
 * @param {boolean} isLive
 */
export function takePlace(fragment, stepper, isLive) {
  const address = new URLSearchParams(fragment);
  const count = (/** @type {string} */ name) =>
    Math.max(0, Number.parseInt(address.get(name) ?? "", 10) || 0);
  stepper.isQuiz = address.has("quiz");
  stepper.isByAction = address.has("by-action");
  stepper.follow(count("branch"));
  const { frames } = stepper;
  if (!address.has("turn")) return isLive ? stepper.goToEnd() : stepper.go(0);
  const turn = Math.min(count("turn"), stepper.last.turn);
  const own = [...frames.keys()].filter((it) => frames[it].turn === turn);
  stepper.go((address.has("step") ? own[count("step")] : undefined) ?? own[own.length - 1]);
}
