// What Python tells the study page. `inuit/features/study/views.py` has the same types in full.

/** @import {Lesson, Option} from "../lesson/types.js" */
/** @import {Scene} from "../shared/types.js" */

/** @typedef {{message: string, line: number | null, turn: number | null, player: string | null}} Reason */

/**
 * @typedef {object} Verdict
 * @property {boolean} ok
 * @property {string} game
 * @property {string | null} short_head
 * @property {boolean} unfinished
 * @property {(Reason & {code: string, severity: string, source: string})[]} findings
 */

/**
 * @typedef {object} StudyView
 * @property {string} lesson The document, which only Python reads.
 * @property {string} digest
 * @property {boolean} hides_names
 * @property {boolean} knows_names
 * @property {Reason[]} doubts
 * @property {Lesson} shown
 * @property {string} stepper
 * @property {Verdict[]} audits
 * @property {({options: Option[], may_end: boolean, dots_left: number} | null)[]} due
 * @property {Record<string, string>} white
 * @property {Record<string, string>} blue
 */

/**
 * @typedef {object} Opened
 * @property {StudyView | null} study
 * @property {boolean} joined
 * @property {Verdict | null} verdict
 * @property {{round: number, table: number, players: string}[]} tables
 * @property {string | null} sheet
 * @property {Reason[]} notices
 */

/** @typedef {{value: number, error: number}} Estimate */

/** @typedef {{name: string, content: string}} GivenFile With its content in base64. */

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
 * @property {Scene} scene
 * @property {"o" | "f" | "melt" | number} brush What a tap puts on the board. A number is a figure.
 * @property {string} seat
 * @property {string} white
 * @property {string} blue
 */
/** @typedef {PlayTool | NoteTool | DrawTool | AskTool | ArrangeTool} Tool */

export {};
