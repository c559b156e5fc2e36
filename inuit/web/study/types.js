// The tools of the study page.

/** @import {SceneView} from "../shared/python.js" */

/**
 * @typedef {object} PlayTool
 * @property {"play"} kind
 * @property {number} line
 * @property {string | null} verb
 * @property {string | null} begunAs The lesson's digest while nothing is played in a new branch.
 * @property {boolean} isRolledAnew Whether the branch began at a turn whose dots were not seen.
 */
/** @typedef {{kind: "note", number: number | null, text: string}} NoteTool */
/** @typedef {{kind: "draw", shape: "arrow" | "ring", from: number | null}} DrawTool */
/**
 * @typedef {object} AskTool
 * @property {"ask"} kind
 * @property {boolean} isNew
 * @property {string} text
 * @property {"one" | "all" | "words"} by
 * @property {number[]} holes
 * @property {string} answers A line for each.
 */
/**
 * @typedef {object} ArrangeTool
 * @property {"arrange"} kind
 * @property {SceneView} scene
 * @property {"o" | "f" | "melt" | number} brush What a tap puts on the board. A number is a figure.
 * @property {string} seat
 * @property {string} white
 * @property {string} blue
 */
/** @typedef {PlayTool | NoteTool | DrawTool | AskTool | ArrangeTool} Tool */

export {};
