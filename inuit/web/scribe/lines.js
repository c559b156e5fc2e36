// Making lines, and writing them as a sheet has them.

/** @import {Tub} from "../shared/types.js" */
/** @import {ActionView, FaceView, LineView} from "../shared/python.js" */

/**
 * @param {LineView["kind"]} kind
 * @param {number} turn
 * @param {Partial<LineView>} [more]
 * @returns {LineView}
 */
export function newLine(kind, turn, more = {}) {
  const blank = { seat: null, white: null, blue: null, ruling: "", note: "" };
  return { kind, turn, ...blank, actions: [], tubs: [], ...more };
}

/** @param {LineView} line */
export function isTurn(line) {
  return line.kind === "turn" || line.kind === "skip" || line.kind === "unseen";
}

/**
 * Whether both are of one kind, and have the same place in the game and the same player.
 * @param {LineView} one
 * @param {LineView} other
 */
export function isSameTurn(one, other) {
  const areAlike = isTurn(one) ? isTurn(other) : one.kind === other.kind;
  return areAlike && one.turn === other.turn && one.seat === other.seat;
}

/**
 * What a line says, and of which seat.
 * @param {LineView} line
 */
export function factsOf(line) {
  return `${line.seat} ${writeLine(line, ["0", "1", "2", "3"])}`;
}

/**
 * @param {LineView} one
 * @param {LineView} other
 */
export function saysTheSame(one, other) {
  return factsOf(one) === factsOf(other);
}

/**
 * The seat of a sighting's verb such as `figure-2`; null for any other verb.
 * @param {string} verb
 */
export function seatOfFigure(verb) {
  return verb.startsWith("figure-") ? Number(verb.slice(-1)) : null;
}

/**
 * A line without its number and its player's name.
 * @param {LineView} line
 * @param {string[]} names
 */
export function writeLine(line, names) {
  if (line.kind === "stop") return `stop: ${line.note}`.trim();
  // The first "#" would begin the note.
  const ruling = line.ruling && `! ${line.ruling.replaceAll("#", "№")}`;
  return [writeFacts(line, names), ruling, line.note && `# ${line.note}`].filter(Boolean).join(" ");
}

/**
 * @param {LineView} line
 * @param {string[]} names
 */
function writeFacts(line, names) {
  switch (line.kind) {
    case "start":
      return `start: ${line.actions.flatMap((it) => it.holes).join(" ")}`;
    case "turn":
      return [writeRoll(line.white, line.blue), ...writeActions(line)].join(" ");
    case "sighting":
      return `seen: ${writeSighting(line, names).join("; ")}`;
    case "leave":
      return `leave: ${names[line.seat ?? 0]}`;
    case "result":
      return `result: ${line.tubs.map((tub) => writeTub(tub ?? [0, 0])).join(" ")}`;
    default:
      return line.kind;
  }
}

/**
 * @param {FaceView | null} white
 * @param {FaceView | null} blue
 */
function writeRoll(white, blue) {
  const isSignAlone = blue?.picture && blue.dots === 0 && white?.dots !== null;
  const dice = [white, isSignAlone ? null : blue].flatMap((die) => (die ? (die.dots ?? "_") : []));
  return `${white?.picture} ${[...dice, ...(blue?.picture ? [blue.picture] : [])].join("+")}`;
}

/** @param {LineView} line */
function writeActions({ white, actions }) {
  return actions.map((action, index) => {
    const before = actions[index - 1];
    const goesOn = before ? before.verb === action.verb : white?.picture === action.verb;
    const needsNoVerb = goesOn && (!before || ["hack", "fish"].includes(action.verb));
    return `${needsNoVerb ? "" : `${action.verb} `}${action.holes.join("-")}${writeCatch(action)}`;
  });
}

/** @param {ActionView} action */
function writeCatch(action) {
  if (action.verb !== "fish") return "";
  if (!Array.isArray(action.catch)) return "=_";
  return action.catch.some(Boolean) ? `=${writeTub(action.catch)}` : "=0";
}

/** @param {Tub} tub */
function writeTub([big, small]) {
  return (big ? `${big}b` : "") + (small || !big ? `${small}s` : "");
}

/**
 * @param {LineView} line
 * @param {string[]} names
 */
function writeSighting({ actions, tubs }, names) {
  const players = names.flatMap((name, seat) => {
    const [figure, tub] = [actions.find((it) => seatOfFigure(it.verb) === seat), tubs[seat]];
    const seen = [...(figure?.holes ?? []), ...(tub ? [writeTub(tub)] : [])];
    return seen.length ? [name, ...seen].join(" ") : [];
  });
  const ice = actions.filter((it) => seatOfFigure(it.verb) === null);
  return [...players, ...ice.map((it) => `${it.verb} ${it.holes[0]}`).sort()];
}
