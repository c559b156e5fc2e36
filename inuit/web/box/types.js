// The editor's data. `inuit/features/rulesets/box.py` has the box in full.

/** @import {KnownRuleset} from "../shared/rulesets.js" */
/** @import {Point} from "./photo/geometry.js" */
/** @import {Paper} from "./photo/reading.js" */

/** Without a `name`, it gets the one that Python proposes. @typedef {{id: number, x: number, y: number, floe: string | null, name: string | null}} Hole */
/** The ids of two holes. @typedef {[number, number]} Link */
/** A face that is null is not entered yet. @typedef {{white: (string | null)[], blue: (string | null)[], seen: boolean}} Dice */

/**
 * @typedef {object} Box
 * @property {string} name
 * @property {Paper | null} paper With it, places are millimetres. A board typed as a map has none.
 * @property {Hole[]} holes
 * @property {boolean} diagonals
 * @property {Link[]} link What is added to the neighbours that Python proposes.
 * @property {Link[]} unlink What is taken from them.
 * @property {Dice | null} dice Null for inuit's guess.
 * @property {{figure: string, choice: string}} symbols
 * @property {string | object} play A built-in ruleset's name, or the tables of one that was opened.
 */

/**
 * How a box lies in its photo.
 * @typedef {object} Frame
 * @property {string} photo Its id.
 * @property {Point[]} corners The sheet's top left, top right, bottom right and bottom left.
 * @property {Point | null} size If the corners are the board's, its size. It lies in the sheet's middle.
 * @property {string} found The holes as the finder left them, to tell whether they were worked on.
 */

/** All that Undo takes back. @typedef {{box: Box, frame: Frame | null}} Draft */

/** @typedef {{code: string, message: string, holes: string[]}} Remark */

/**
 * What Python makes of a box.
 * @typedef {object} Checked
 * @property {string[]} names
 * @property {Link[]} links
 * @property {Dice} dice
 * @property {Remark[]} warnings
 * @property {Remark[]} problems
 * @property {string | null} toml
 * @property {KnownRuleset | null} kept If the store keeps just this box.
 */

export {};
