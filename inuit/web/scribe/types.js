// The scribe's data. `inuit/features/recording/views.py` gives lines, entries and records.

/** @import {Face, Scene, Tub} from "../shared/types.js" */

/**
 * Only a walk has several holes, and only a dip a catch. In a sighting the verb is what was seen
 * on the hole: a state of the ice, or a figure such as `figure-0`.
 * @typedef {{verb: string, holes: string[], catch: Tub | "unseen" | null}} Action
 */

/**
 * One line of a sheet, in the parts that are tapped.
 * @typedef {object} Line
 * @property {"start" | "turn" | "skip" | "unseen" | "sighting" | "leave" | "stop" | "result"} kind
 * @property {number} turn Its number, or that of the turn it stands before; 0 for the start.
 * @property {number | null} seat
 * @property {Face | null} white
 * @property {Face | null} blue
 * @property {Action[]} actions
 * @property {(Tub | null)[]} tubs Those that a sighting or a result counts.
 * @property {string} ruling
 * @property {string} note Or why the game was stopped.
 */

/**
 * A saved line, and how things stand after it.
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} seq
 * @property {Line} line
 * @property {string} text
 * @property {string} say
 * @property {string[]} remarks
 * @property {boolean} unfinished
 * @property {Scene} scene
 * @property {number} due
 * @property {number[]} order
 * @property {string | null} ending
 */

/**
 * All that is saved of a game.
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {string} head
 * @property {number} events
 * @property {string | null} title
 * @property {string[]} names
 * @property {string[]} holes
 * @property {number[]} floes
 * @property {string[]} header
 * @property {{white: string[], blue: string[], seen?: boolean}} dice
 * @property {Record<string, string[]>} verbs
 * @property {Entry[]} entries
 * @property {number[]} disputed
 */

/**
 * What Python says of a line that is being tapped.
 * @typedef {object} Verdict
 * @property {Record<string, string[]>} actions Each verb that is legal now, with its holes.
 * @property {string[]} steps Where the walk that was tapped last may go on.
 * @property {string | null} broken The first rule that it breaks.
 * @property {string | null} owed What keeps the turn from ending here.
 * @property {boolean} [isImpossible] Whether no ruling could let it stand.
 */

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
 * @property {Line} line
 * @property {string} [target]
 * @property {Line} [was] What the entry said before a `replace`.
 * @property {string} [reason]
 * @property {{head: string, events: number} | null} [sent] Where it may have been stored.
 * @property {number} [absentAt] When a `retract` was found not to have arrived.
 * @property {WriteRefusal | null} [refusal]
 */

/**
 * @typedef {object} WriteRefusal
 * @property {string} code
 * @property {string} problem
 * @property {boolean} may_stand
 * @property {number | null} turn
 * @property {string} head That of the record which refused it.
 */

/**
 * A line that is being tapped.
 * @typedef {object} Draft
 * @property {Line} line
 * @property {string | null} verb The one that the scribe chose last.
 * @property {boolean} isPicked Whether that verb was chosen and has not been used yet.
 * @property {number | "white" | "blue" | null} focus The action or die that the next tap is for.
 * @property {boolean} isHeld Whether it waits for Done even if nothing more can be tapped.
 * @property {string} [row] The row of the list that it is to change.
 * @property {Line} [seen] What was saved in that row when it was opened.
 */

export {};
