// A lesson as Python gives it. A saved one leaves out the keys that are empty.

/** @import {Scene} from "../shared/types.js" */

/** @typedef {{verb: string, holes?: number[], floes?: number[]}} Option */
/** @typedef {{text: string, holes: number[], needs_all: boolean, answers: string[]}} Question */

/**
 * @typedef {object} Telling
 * @property {string} kind `roll`, `action` or `whole`.
 * @property {number} turn
 * @property {number} entry
 * @property {string} say
 * @property {string | null} [rolled]
 * @property {[kind: string, text: string][]} [remarks]
 * @property {[number: number, text: string][]} [notes]
 * @property {Option[]} [options]
 * @property {string[]} [asks] Notes that are to be read before the move.
 * @property {Question | null} [question]
 */

/** @typedef {Scene & Telling} Frame */

/**
 * The game or a branch. A branch shows its parent's first `shared` entries before its own.
 * @typedef {object} Line
 * @property {string} label
 * @property {number | null} parent
 * @property {number} shared
 * @property {number} turn The turn in which it parts from its parent.
 * @property {number | null} [puzzle] The last entry of a position that was set up.
 * @property {Frame[]} frames
 * @property {number[][]} chances
 */

/** @typedef {{title: string, names: string[], lines: Line[]}} Lesson */

export {};
