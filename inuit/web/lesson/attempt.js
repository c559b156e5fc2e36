// What a child has answered so far, and whether it is right.

/** @import {QuestionView} from "../shared/python.js" */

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
 * Whether any answer can be right. Hiding a name that two children share leaves only three dots.
 * @param {QuestionView} question
 */
export function isCheckable({ holes, answers }) {
  return holes.length > 0 || answers.some(plain);
}

/**
 * @param {QuestionView} question
 * @param {Attempt} attempt
 * @returns {Attempt["outcome"]}
 */
export function judged({ holes, needs_all, answers }, { pointed, typed }) {
  if (answers.length) {
    if (!plain(typed)) return null;
    return answers.some((it) => agree(it, typed) || agree(typed, it)) ? "right" : "wrong";
  }
  if (!pointed.length) return null;
  if (!pointed.every((hole) => holes.includes(hole))) return "wrong";
  return needs_all && pointed.length < holes.length ? "partly" : "right";
}

/** Both ignore capitals and accents, and take ß for ss. The second takes ü for ue. */
const ALPHABETS = ["en", "de-u-co-phonebk"].map(
  (locale) => new Intl.Collator(locale, { sensitivity: "base" }),
);

/**
 * Whether the longer says the same, perhaps with a word after a number: "9 points" is 9.
 * @param {string} shorter
 * @param {string} longer
 */
function agree(shorter, longer) {
  const number = /^\s*([\d.,]+)\s+\p{L}+[.!\s]*$/u.exec(longer)?.[1] ?? longer;
  return [longer, number].some((said) =>
    ALPHABETS.some((alphabet) => alphabet.compare(plain(said), plain(shorter)) === 0),
  );
}

/**
 * Without what differs from keyboard to keyboard: spaces, quotes, dashes and the decimal sign.
 * @param {string} text
 */
function plain(text) {
  return text
    .replace(/['"`\u00b4\u2018-\u201f\u02bc]/g, "")
    .normalize("NFKC")
    .replace(/\s+|[.!]+\s*$/g, "")
    .replace(/[\p{Pd}\u2212]/gu, "-")
    .replace(/,(?=\d)/g, ".");
}
