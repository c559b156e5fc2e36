// What each tap does to the line that is being tapped. Every function gives a new draft.

import { seatOfFigure } from "./lines.js";

/** @import {ActionView, EntriesView, FaceView, LineView} from "../shared/python.js" */
/** @import {Draft} from "./types.js" */

/**
 * @param {LineView} line
 * @param {Partial<Draft>} [more]
 * @returns {Draft}
 */
export function newDraft(line, more = {}) {
  return { line, verb: null, isPicked: false, focus: null, isHeld: false, ...more };
}

/**
 * What is to be tapped now.
 * @param {Draft} draft
 * @param {EntriesView} record
 * @returns {"white" | "blue" | "holes" | "catch"}
 */
export function stepOf({ line, focus }, record) {
  if (line.kind === "start" || line.kind === "sighting") return "holes";
  if (focus === "white" || !line.white) return "white";
  if (focus === "blue" || (!line.blue && record.dice.blue.length)) return "blue";
  return focus !== null && line.actions[focus].verb === "fish" ? "catch" : "holes";
}

/**
 * The line up to the action that the next hole is for.
 * @param {Draft} draft
 * @returns {LineView}
 */
export function lineSoFar({ line, focus }) {
  const actions = typeof focus === "number" ? line.actions.slice(0, focus) : line.actions;
  return { ...line, actions, ruling: "", note: "" };
}

/**
 * Whether a dip still lacks its catch, so that nothing else can be tapped.
 * @param {Draft} draft
 */
export function lacksCatch({ line }) {
  return line.actions.some((action) => action.verb === "fish" && action.catch === null);
}

/**
 * @param {Draft} draft
 * @param {"white" | "blue"} die
 * @param {FaceView} face
 * @returns {Draft}
 */
export function withDie(draft, die, face) {
  /** @type {LineView} */
  const line = { ...draft.line, kind: "turn", [die]: face };
  return { ...draft, line, verb: null, isPicked: false, focus: null };
}

/**
 * @param {Draft} draft
 * @param {string} verb
 * @returns {Draft}
 */
export function withVerb(draft, verb) {
  return { ...draft, verb, isPicked: true, focus: null };
}

/**
 * Selects a part to change, or lets go of it.
 * @param {Draft} draft
 * @param {Draft["focus"]} focus
 * @returns {Draft}
 */
export function withFocus(draft, focus) {
  return lacksCatch(draft) ? draft : { ...draft, focus: focus === draft.focus ? null : focus };
}

/**
 * @param {Draft} draft
 * @param {string} verb
 * @param {string} hole
 * @param {boolean} isStep Whether a walk that was tapped last goes on there.
 * @returns {Draft}
 */
export function withHole(draft, verb, hole, isStep) {
  const { line, focus } = draft;
  /** @type {ActionView} */
  const action = { verb, holes: [hole], catch: null };
  if (typeof focus === "number") {
    const changed = replaced(line.actions, focus, { holes: [hole] });
    return { ...withActions(draft, changed), focus: lacksCatch(draft) ? focus : null };
  }
  if (line.kind === "sighting") return withActions(draft, seen(line.actions, action));
  const last = line.actions.length - 1;
  if (isStep && line.actions[last]?.verb === verb) {
    const { holes } = line.actions[last];
    if (holes[holes.length - 1] === hole) return draft;
    const longer = withActions(draft, replaced(line.actions, last, { holes: [...holes, hole] }));
    return { ...longer, isPicked: false };
  }
  const longer = withActions(draft, [...line.actions, action]);
  return { ...longer, isPicked: false, focus: verb === "fish" ? last + 1 : null };
}

/**
 * @param {Draft} draft
 * @param {ActionView["catch"]} fish
 * @returns {Draft}
 */
export function withCatch(draft, fish) {
  if (typeof draft.focus !== "number") return draft;
  const actions = replaced(draft.line.actions, draft.focus, { catch: fish });
  return { ...withActions(draft, actions), focus: null };
}

/**
 * As it was before the last tap that changed its line; or with a part selected, just without that.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function undone(draft) {
  const { before, focus } = draft;
  if (focus !== null && !lacksCatch(draft)) return { ...draft, focus: null };
  if (!before) return withoutTap(draft);
  return { ...before, isPicked: false, focus: lacksCatch(before) ? before.focus : null };
}

/**
 * Without the action that is selected, or else without the last tap.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function withoutTap(draft) {
  const { line, focus } = draft;
  const unpicked = { ...draft, focus: null, isPicked: false };
  if (focus !== null && line.kind !== "start") {
    return withActions(
      unpicked,
      line.actions.filter((_action, at) => at !== focus),
    );
  }
  const [earlier, last] = [line.actions.slice(0, -1), line.actions[line.actions.length - 1]];
  if (last?.catch) {
    return { ...withActions(draft, [...earlier, { ...last, catch: null }]), focus: earlier.length };
  }
  if (last) {
    const holes = last.holes.slice(0, -1);
    const actions = holes.length ? [...earlier, { ...last, holes }] : earlier;
    return withActions(unpicked, actions);
  }
  if (line.blue) return { ...unpicked, verb: null, line: { ...line, blue: null } };
  if (line.white) return { ...unpicked, line: { ...line, white: null } };
  return { ...unpicked, line: { ...line, tubs: [], ruling: "", note: "" } };
}

/**
 * @param {Draft} draft
 * @param {ActionView[]} actions
 * @returns {Draft}
 */
function withActions(draft, actions) {
  return { ...draft, line: { ...draft.line, actions } };
}

/**
 * @param {ActionView[]} actions
 * @param {number} index
 * @param {Partial<ActionView>} change
 */
function replaced(actions, index, change) {
  return actions.map((action, at) => (at === index ? { ...action, ...change } : action));
}

/**
 * A sighting says one thing of each figure, and one of each hole.
 * @param {ActionView[]} actions
 * @param {ActionView} action
 */
function seen(actions, action) {
  const subject = (/** @type {ActionView} */ it) => {
    if (seatOfFigure(it.verb) !== null) return it.verb;
    return `${["melting", "solid"].includes(it.verb) ? "floe" : "hole"} ${it.holes[0]}`;
  };
  return [...actions.filter((it) => subject(it) !== subject(action)), action];
}
