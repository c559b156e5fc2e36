// The editor's data.

/** @import {Box} from "../shared/python.js" */
/** @import {Point} from "./photo/geometry.js" */

/** The ids of two holes. @typedef {[number, number]} Link */

/**
 * How a box lies in its photo.
 * @typedef {object} Frame
 * @property {string} photo Its id.
 * @property {Point[]} corners The sheet's top left, top right, bottom right and bottom left.
 * @property {Point | null} size If the corners are the board's, its size. It lies in the sheet's middle.
 * @property {string} found The holes as the finder left them, to tell whether they were worked on.
 */

/** All that Undo takes back. @typedef {{box: Box, frame: Frame | null}} Draft */

export {};
