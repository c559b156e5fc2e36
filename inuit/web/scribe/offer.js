// The verbs that a draft offers, and what a tap on each hole would mean.
//
// An answer from the network only lights holes. It never changes a verb that the scribe has chosen,
// and moves on from any other only when that has nothing left.

import { withFocus, withHole } from "./draft.js";

/** @import {DraftView, EntriesView} from "../shared/python.js" */
/** @import {Scribe} from "./scribe.js" */
/** @import {Draft} from "./types.js" */

const ICE = ["open", "frozen", "closed", "melting", "solid"];

/**
 * @typedef {object} Offer
 * @property {string[]} verbs One for each button.
 * @property {string[]} active The verbs that a tap on the board is for; none if one must be chosen.
 * @property {Map<string, string>} lit The verb of each hole that is lit.
 * @property {boolean} isComplete Whether the line is legal, and nothing more can be added.
 */

/**
 * @param {Draft} draft
 * @param {EntriesView} record
 * @param {DraftView | null} verdict On the line so far; null until it has come.
 * @returns {Offer}
 */
export function offerOf(draft, record, verdict) {
  const verbs = verbsOf(draft, record);
  const holesOf = (/** @type {string} */ verb) => {
    const steps = verb === "move" && draft.focus === null ? (verdict?.steps ?? []) : [];
    return steps.length ? steps : (verdict?.actions[verb] ?? []);
  };
  const usable = verbs.filter((verb) => holesOf(verb).length);
  const wanted = wantedVerbs(draft, record);
  const isFixed = !verdict || draft.isPicked || draft.focus !== null || !usable.length;
  const isUsedUp = !isFixed && !wanted.some((verb) => usable.includes(verb));
  const holes = usable.flatMap(holesOf);
  const isPlain = new Set(holes).size === holes.length;
  const active = isUsedUp ? (isPlain ? usable : []) : wanted;
  const lit = new Map(active.flatMap((verb) => holesOf(verb).map((hole) => [hole, verb])));
  const isLegal = verdict !== null && !verdict.broken && !verdict.owed;
  const isComplete = isLegal && draft.focus === null && !usable.length;
  return { verbs, active, lit, isComplete };
}

/**
 * The draft after a tap on a hole.
 * @param {Scribe} scribe
 * @param {string} hole
 */
export function afterTap({ draft, offer: { lit, active }, verdict, record, sketch }, hole) {
  const { kind, actions } = draft.line;
  const looksOpen = sketch.holes[record.holes.indexOf(hole)] === "o";
  const verb = lit.get(hole) ?? (looksOpen && active.includes("fish") ? "fish" : active[0]);
  const seats = record.names.length;
  if (draft.focus !== null || kind === "sighting") {
    return verb ? withHole(draft, verb, hole, false) : draft;
  }
  // A second tap on a hole adds nothing. In a line that is being mended, it selects the action.
  const holes = actions.map((it) => it.verb !== "move" && it.holes[0]);
  const earlier = lit.has(hole) ? -1 : holes.lastIndexOf(hole);
  if (earlier >= 0 && draft.row) return withFocus(draft, earlier);
  if (!verb || actions[earlier]?.verb === verb || (kind === "start" && actions.length === seats)) {
    return draft;
  }
  const walk = actions.findIndex((it) => it.verb === "move");
  if (draft.row && verb === "move" && walk >= 0 && !draft.isPicked && !lit.has(hole)) {
    return withHole(withFocus(draft, walk), verb, hole, false);
  }
  const isNewWalk = lit.has(hole) && !verdict?.steps.includes(hole);
  return withHole(draft, verb, hole, verb === "move" && !isNewWalk);
}

/**
 * @param {Draft} draft
 * @param {EntriesView} record
 */
function verbsOf({ line }, record) {
  if (line.kind === "start") return ["place"];
  if (line.kind === "sighting") return [...record.names.map((_name, it) => `figure-${it}`), ...ICE];
  const { white, blue, ruling } = line;
  const isBlueUnseen = blue?.dots === null && !blue.picture;
  const signs = isBlueUnseen || (ruling && blue) ? ["drop", "crystal"] : [blue?.picture];
  const faces = [ruling ? "choose" : white?.picture, ...signs];
  return faces.flatMap((face) => (face ? record.verbs[face] : []));
}

/**
 * With a choice of verbs and none chosen, a tap hacks or fishes as the hole looks. Only a walk
 * needs its button, since it may end on any hole.
 * @param {Draft} draft
 * @param {EntriesView} record
 */
function wantedVerbs({ line, verb, focus, isPicked }, record) {
  if (line.kind === "start") return ["place"];
  if (typeof focus === "number") return [line.actions[focus].verb];
  if (verb && (isPicked || line.kind === "sighting" || record.verbs.choose.includes(verb))) {
    return [verb];
  }
  const allowed = record.verbs[line.white?.picture ?? ""] ?? [];
  return allowed.length > 1 ? allowed.filter((it) => it !== "move") : allowed;
}
