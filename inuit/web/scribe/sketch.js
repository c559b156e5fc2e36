// Draws what was tapped onto the last saved scene. Nothing is judged here: Python does that later.

import { seatOfFigure } from "./lines.js";

/** @import {Scene, Tub} from "../shared/types.js" */
/** @import {Row} from "./overview.js" */
/** @import {ActionView, EntriesView, LineView} from "../shared/python.js" */

/** @typedef {Scene & Required<Pick<Scene, "unsaved" | "walks">> & {tapped: number[]}} Sketch */

/** How a hole is drawn that was tapped with each verb. @type {Record<string, string>} */
const HOLE_LOOKS = { hack: "o", thaw: "o", open: "o", freeze: "f", frozen: "f", closed: "c" };
/** Whether its floe is then drawn with a drop. @type {Record<string, boolean>} */
const HAS_DROP = { melt: true, melting: true, refreeze: false, solid: false };

/**
 * The board after some rows, and perhaps one more line.
 * @param {EntriesView} record
 * @param {Row[]} rows
 * @param {LineView} [more]
 */
export function sketchOf(record, rows, more) {
  const saved = rows.filter((row) => row.entry && !row.entry.unfinished).pop();
  const { scene } = saved?.entry ?? record.entries[0];
  /** @type {Sketch} */
  const sketch = {
    ...scene,
    figures: [...scene.figures],
    tubs: [...scene.tubs],
    unsaved: scene.tubs.map(() => [0, 0]),
    walks: [],
    tapped: [],
  };
  const waiting = rows.slice(saved ? rows.indexOf(saved) + 1 : 0).filter((row) => !row.entry);
  for (const { entry, line, write } of rows) {
    if (entry && write) changeCatches(sketch, entry.line, line);
  }
  for (const line of [...waiting.map((row) => row.line), ...(more ? [more] : [])]) {
    drawLine(sketch, record, line);
  }
  // What fish are worth is a rule, so the points of a tub that has changed are left open.
  sketch.scores = scene.scores.map((score, seat) => {
    const gains = sketch.tubs[seat].map((count, size) => count - scene.tubs[seat][size]);
    if (gains.some((gain) => gain < 0)) return "…";
    return gains.some(Boolean) ? `${score} + …` : score;
  });
  return sketch;
}

/**
 * @param {Sketch} sketch
 * @param {EntriesView} record
 * @param {LineView} line
 */
function drawLine(sketch, record, line) {
  if (line.kind === "start") sketch.figures.fill(-1);
  if (line.kind === "leave") sketch.figures[line.seat ?? 0] = -1;
  if (line.kind === "sighting") {
    line.tubs.forEach((tub, seat) => {
      if (tub) [sketch.tubs[seat], sketch.unsaved[seat]] = [tub, tub];
    });
  }
  sketch.walks = [];
  line.actions.forEach((action, index) => {
    const seat = line.kind === "start" ? index : (seatOfFigure(action.verb) ?? line.seat ?? 0);
    drawAction(sketch, record, action, seat);
  });
}

/**
 * @param {Sketch} sketch
 * @param {EntriesView} record
 * @param {ActionView} action
 * @param {number} seat
 */
function drawAction(sketch, record, { verb, holes: names, catch: fish }, seat) {
  const holes = names.map((name) => record.holes.indexOf(name));
  const hole = holes[holes.length - 1];
  sketch.tapped.push(...holes);
  if (verb === "move") sketch.walks.push([sketch.figures[seat], ...holes]);
  if (["move", "place"].includes(verb) || seatOfFigure(verb) !== null) sketch.figures[seat] = hole;
  if (verb in HOLE_LOOKS) {
    sketch.holes = sketch.holes.slice(0, hole) + HOLE_LOOKS[verb] + sketch.holes.slice(hole + 1);
  }
  if (verb in HAS_DROP) {
    const others = sketch.melting.filter((floe) => floe !== record.floes[hole]);
    sketch.melting = HAS_DROP[verb] ? [...others, record.floes[hole]] : others;
  }
  if (Array.isArray(fish)) addFish(sketch, seat, fish, 1);
}

/**
 * @param {Sketch} sketch
 * @param {LineView} was
 * @param {LineView} now
 */
function changeCatches(sketch, was, now) {
  const catches = (/** @type {LineView} */ line) =>
    line.actions.flatMap((it) => (Array.isArray(it.catch) ? [it.catch] : []));
  for (const fish of catches(now)) addFish(sketch, now.seat ?? 0, fish, 1);
  for (const fish of catches(was)) addFish(sketch, was.seat ?? 0, fish, -1);
}

/**
 * @param {Sketch} sketch
 * @param {number} seat
 * @param {Tub} fish
 * @param {1 | -1} sign
 */
function addFish(sketch, seat, [big, small], sign) {
  for (const tubs of [sketch.tubs, sketch.unsaved]) {
    const [hadBig, hadSmall] = tubs[seat];
    tubs[seat] = [Math.max(0, hadBig + sign * big), Math.max(0, hadSmall + sign * small)];
  }
}
