// The faces of the dice: their pictures, their words, and a key for each.

import { button } from "./controls.js";
import { make } from "./dom.js";
import { icon, symbols } from "./pictures.js";
import { _ } from "./words.js";

/** @import {FaceView} from "./python.js" */
/** @import {Child} from "./dom.js" */
/** @import {Die} from "./types.js" */

const ON_A_DIE = { white: ["move", "hack", "fish", "choose"], blue: [null, "drop", "crystal"] };
/** @type {Record<string, string>} */
const PICTURES = {
  face: _("the face"),
  bear: _("the bear"),
  hack: _("the axe"),
  fish: _("the fish"),
  question: _("the question mark"),
  star: _("the star"),
  drop: _("a drop"),
  crystal: _("a crystal"),
};
export const DICE = { white: _("White die"), blue: _("Blue die") };

/**
 * A key for each picture of a die, with each of these numbers of dots.
 * @param {Die} die
 * @param {(number | null)[]} numbers
 * @param {(face: FaceView) => unknown} press
 * @param {(face: FaceView) => boolean} isUsual
 */
export function dieKeys(die, numbers, press, isUsual) {
  const faces = ON_A_DIE[die].flatMap((picture) => numbers.map((dots) => ({ picture, dots })));
  const keys = faces.map((face) =>
    button(faceOf(face, die), () => press(face), {
      class: isUsual(face) && "usual",
      "data-face": writeFace(face, die),
      "aria-label": faceLabel(face),
    }),
  );
  return make("div", { id: die, class: "keys", role: "group", "aria-label": DICE[die] }, ...keys);
}

/**
 * A face as a ruleset has it, such as "hack 3", "2", "drop" or "1+crystal".
 * @param {FaceView} face
 * @param {Die} die
 */
export function writeFace({ picture, dots }, die) {
  if (die === "white") return `${picture} ${dots ?? "_"}`;
  if (!picture) return String(dots ?? "_");
  return dots === 0 ? picture : `${dots ?? "_"}+${picture}`;
}

/**
 * @param {string} written As a ruleset has it.
 * @returns {FaceView}
 */
export function readFace(written) {
  return {
    picture: written.match(/[a-z]+/)?.[0] ?? null,
    dots: Number(written.replace(/\D/g, "")),
  };
}

/**
 * Whether a face is among those of a ruleset. Dots that were not seen may be any.
 * @param {FaceView} face
 * @param {string[]} faces
 */
export function isAmong({ picture, dots }, faces) {
  if (picture === null && dots === null) return true;
  return faces.map(readFace).some((it) => it.picture === picture && (dots ?? it.dots) === it.dots);
}

/**
 * @param {FaceView} face
 * @param {Die} die
 * @returns {Child[]}
 */
export function faceOf({ picture, dots }, die) {
  const drawing = picture && icon(die === "white" ? `sign-${picture}` : picture);
  return [drawing, die === "blue" && picture && dots === 0 ? null : (dots ?? "–")];
}

/** @param {FaceView} face */
export function faceLabel({ picture, dots }) {
  const shown =
    picture === "move" ? symbols.figure : picture === "choose" ? symbols.choice : picture;
  return [shown && PICTURES[shown], dots ?? _("unseen")].filter((it) => it !== null).join(", ");
}
