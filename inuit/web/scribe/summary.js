// A line in small pictures and words, which need no network.

import { player, verbIcon, verbLabel } from "../shared/controls.js";
import { faceLabel, faceOf } from "../shared/dice.js";
import { make } from "../shared/dom.js";
import { fishes, icon } from "../shared/pictures.js";
import { _ } from "../shared/words.js";
import { isTurn, seatOfFigure } from "./lines.js";

/** @import {ActionView, LineView} from "../shared/python.js" */
/** @import {Child} from "../shared/dom.js" */
/** @import {Tub} from "../shared/types.js" */
/** @import {Draft} from "./types.js" */

/** @type {Record<string, string>} */
export const ICE = {
  open: _("open"),
  frozen: _("frozen"),
  closed: _("closed"),
  melting: _("melting floe"),
  solid: _("solid floe"),
};
/** @type {Record<string, string>} */
export const KINDS = {
  start: _("Start"),
  skip: _("Turn not played"),
  unseen: _("Turn not seen"),
  sighting: _("What is on the table"),
  leave: _("A player leaves"),
  stop: _("Stop the game"),
  result: _("Result"),
};

/**
 * One thing that was tapped.
 * @typedef {{part: Draft["focus"], label: string, content: Child[]}} Part
 */

/**
 * @param {LineView} line
 * @param {string[]} names
 * @returns {Child[]}
 */
export function titleOf(line, names) {
  if (!isTurn(line)) return [KINDS[line.kind]];
  return [make("span", {}, `${line.turn}. `), ...player(names, line.seat ?? 0)];
}

/**
 * @param {LineView} line
 * @param {string[]} names
 * @returns {Part[]}
 */
export function partsOf(line, names) {
  const said = (/** @type {string} */ label) => ({ part: null, label, content: [label] });
  const dice = /** @type {const} */ (["white", "blue"]).flatMap((die) => {
    const face = line[die];
    return face ? { part: die, label: faceLabel(face), content: faceOf(face, die) } : [];
  });
  const tubs = line.tubs.flatMap((tub, seat) => {
    const label = `${names[seat]}: ${tub && tubLabel(tub)}`;
    return tub ? { part: null, label, content: [icon(`figure-${seat}`), tubLabel(tub)] } : [];
  });
  return [
    ...(line.kind === "skip" || line.kind === "unseen" ? [said(KINDS[line.kind])] : []),
    ...(line.kind === "leave" ? [said(names[line.seat ?? 0])] : []),
    ...dice,
    ...line.actions.map((action, index) => actionPart(line, action, index, names)),
    ...tubs,
  ];
}

/**
 * @param {LineView} line
 * @param {string[]} names
 */
export function summaryOf(line, names) {
  const parts = partsOf(line, names).map(({ part, label, content }) =>
    make("span", { class: `part ${part}`, role: "img", "aria-label": label }, ...content),
  );
  return make("span", { class: "summary" }, ...parts);
}

/**
 * A line's ruling and note.
 * @param {LineView} line
 */
export function remarksOf({ ruling, note, kind }) {
  const remarks = [
    ruling && _("Ruling: {reason}", { reason: ruling }),
    note && (kind === "stop" ? note : _("Note: {note}", { note })),
  ];
  return remarks.filter(Boolean);
}

/** @param {Tub} tub */
export function tubLabel([big, small]) {
  return _("big: {big}, small: {small}", { big, small });
}

/**
 * @param {LineView} line
 * @param {ActionView} action
 * @param {number} index
 * @param {string[]} names
 * @returns {Part}
 */
function actionPart({ kind }, { verb, holes, catch: fish }, index, names) {
  const [part, where] = [index, holes.join(" › ")];
  const seat = kind === "start" ? index : seatOfFigure(verb);
  if (seat !== null) {
    return { part, label: `${names[seat]} ${where}`, content: [icon(`figure-${seat}`), where] };
  }
  const label = `${ICE[verb] ?? verbLabel(verb)} ${where}`;
  if (kind === "sighting") return { part, label, content: [label] };
  if (verb !== "fish") return { part, label, content: [verbIcon(verb), where] };
  if (!Array.isArray(fish)) {
    return { part, label, content: [`${where}: ${fish ? _("unseen") : "…"}`] };
  }
  const caught = fish.some(Boolean) ? fishes(fish) : ["0"];
  return { part, label: `${label}, ${tubLabel(fish)}`, content: [`${where}: `, ...caught] };
}
