// Setting up a position. Whether it can be is for Python to say.

import { _ } from "../../shared/words.js";
import { freeTitle } from "./playing.js";

/** @import {Study} from "../study.js" */
/** @import {ArrangeTool} from "../types.js" */

/** @typedef {{name: (hole: number) => string, floeOf: (hole: number) => number}} Holes */

/** @param {Study} study */
export function beginArranging(study) {
  const { stepper } = study;
  const { kind, turn } = stepper.frame;
  // A branch cannot part between a turn and a sighting or a leaving that follows it.
  const ends = [...stepper.frames.keys()].filter((it) => stepper.frames[it].turn === turn);
  if (kind === "whole") stepper.go(ends[ends.length - 1]);
  const { holes, melting, figures, tubs, points, left } = stepper.frame;
  const blank = { scores: points.map(() => ""), seat: null, roll: null, winners: [] };
  const scene = JSON.parse(
    JSON.stringify({ holes, melting, figures, tubs, points, left, ...blank }),
  );
  const blue = Object.keys(study.view.blue)[0] ?? "0";
  study.tool = { kind: "arrange", scene, brush: "o", seat: "", white: "", blue };
}

/**
 * A second tap takes a hole or a floe back. Two figures change places.
 * @param {ArrangeTool} tool
 * @param {number} hole
 * @param {Holes} board
 */
export function paint({ scene, brush }, hole, board) {
  if (typeof brush === "number") {
    const from = scene.figures[brush];
    scene.figures = scene.figures.map((it) => (it === hole ? from : it));
    scene.figures[brush] = hole;
  } else if (brush === "melt") {
    const [floe, { melting }] = [board.floeOf(hole), scene];
    scene.melting = melting.includes(floe)
      ? melting.filter((it) => it !== floe)
      : [...melting, floe];
  } else {
    const state = scene.holes[hole] === brush ? "c" : brush;
    scene.holes = scene.holes.slice(0, hole) + state + scene.holes.slice(hole + 1);
  }
}

/**
 * @param {Study} study
 * @param {ArrangeTool} tool
 * @param {Holes} board
 */
export async function saveArrangement(study, { scene, seat, white, blue }, board) {
  if (study.pending) return;
  const named = (/** @type {(hole: number) => boolean} */ fits) =>
    [...scene.holes].flatMap((_state, hole) => (fits(hole) ? board.name(hole) : []));
  const body = {
    ...study.place,
    at_roll: study.stepper.frame.kind !== "whole",
    title: freeTitle(study, (number) => _("Position {number}", { number })),
    figures: scene.figures.map((hole) => (hole < 0 ? null : board.name(hole))),
    tubs: scene.tubs,
    open: named((hole) => scene.holes[hole] === "o"),
    frozen: named((hole) => scene.holes[hole] === "f"),
    melting: named((hole) => scene.melting.includes(board.floeOf(hole))),
    seat: seat === "" ? null : Number(seat),
    faces: white ? [white, blue] : null,
  };
  await study.change("positions", body, () => {
    const { stepper } = study;
    study.tool = null;
    stepper.follow(study.view.due.length - 1);
    stepper.goToEnd();
  });
}
