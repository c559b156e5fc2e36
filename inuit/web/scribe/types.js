// The scribe's data.

/** @import {DraftView, LineView, RefusedView} from "../shared/python.js" */

/** `isImpossible` is set if no ruling could let the line stand. @typedef {DraftView & {isImpossible?: boolean}} Verdict */

/**
 * Something that waits on the phone. Its `line` never changes: a changed line is another write.
 *
 * `add` appends the line. `replace` puts it in the place of the entry `target`, and `undo` removes
 * that entry. `retract` is an `add` or a `replace` that was taken back after it had been sent: if
 * it turns out to have arrived, it becomes the write that reverses it.
 * @typedef {object} Write
 * @property {string} id
 * @property {number} order
 * @property {string} game
 * @property {string} table Pages for this table send it, whichever game they show.
 * @property {"add" | "replace" | "undo" | "retract"} op
 * @property {LineView} line
 * @property {string} [target]
 * @property {LineView} [was] What the entry said before a `replace`.
 * @property {string} [reason]
 * @property {boolean} [isForResult] Whether it only makes the record fit the result that follows.
 *   It is not needed if someone else has given one, or if it is a stop and the game is over.
 * @property {boolean} [isTrusted] Whether the record is to be set to this result.
 * @property {string | null} [sent] The head at which it was last sent.
 * @property {Pick<RefusedView, "code" | "problem" | "may_stand" | "turn" | "repairs"> & {head: string} | null} [refusal]
 *   With the head of the record that refused it.
 */

/**
 * A line that is being tapped.
 * @typedef {object} Draft
 * @property {LineView} line
 * @property {string | null} verb The one that the scribe chose last.
 * @property {boolean} isPicked Whether that verb was chosen and has not been used yet.
 * @property {number | "white" | "blue" | null} focus The action or die that the next tap is for.
 * @property {boolean} isHeld Whether it waits for Done even if nothing more can be tapped.
 * @property {Draft} [before] What Undo leads back to.
 * @property {string} [row] The row of the list that it is to change.
 * @property {LineView} [seen] What that row showed when it was opened.
 */

export {};
