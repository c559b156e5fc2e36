// What a child has answered so far, and whether it is right.

/** @import {Question} from "./types.js" */

/**
 * @typedef {object} Attempt
 * @property {number[]} pointed
 * @property {string} typed
 * @property {"right" | "partly" | "wrong" | "shown" | null} outcome
 * @property {number | null} hint Which of the roll's options is lit.
 */

/** @returns {Attempt} */
export function newAttempt() {
  return { pointed: [], typed: "", outcome: null, hint: null };
}

/**
 * @param {Question} question
 * @param {Attempt} attempt
 * @returns {Attempt["outcome"]}
 */
export function judged({ holes, needs_all, answers }, { pointed, typed }) {
  if (answers.length) {
    if (!plain(typed)) return null;
    const said = [plain(typed), /^\s*(\d+)\s+\p{L}+[.!\s]*$/u.exec(typed)?.[1]]; // "9 points" is 9.
    return answers.some((it) => said.includes(plain(it))) ? "right" : "wrong";
  }
  if (!pointed.length) return null;
  if (!pointed.every((hole) => holes.includes(hole))) return "wrong";
  return needs_all && pointed.length < holes.length ? "partly" : "right";
}

/**
 * Capitals, accents, spaces and a full stop make no answer wrong.
 * @param {string} text
 */
function plain(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\s+|[.!]+\s*$|[\u0300-\u036f]+/g, "");
}
