// The JSON that the pages get from Python. `inuit/views` has the same types in full.

/** @typedef {[big: number, small: number]} Tub */
/** @typedef {"white" | "blue"} Die */

/**
 * What a die shows: a symbol, a sign or neither, and its dots unless they were not seen.
 * @typedef {{picture: string | null, dots: number | null}} Face
 */

/**
 * What a board draws. Holes and floes go by their place in the ruleset.
 * @typedef {object} Scene
 * @property {string} holes A letter for each: `o` for open, `f` for frozen and `c` for closed.
 * @property {number[]} melting
 * @property {number[]} figures Each seat's hole, or -1.
 * @property {Tub[]} tubs
 * @property {number[]} points
 * @property {string[]} scores
 * @property {number | null} seat
 * @property {[string, number | null, number | null, string | null] | null} roll
 * @property {number[]} winners
 * @property {number[]} [left] The seats whose players have left.
 * @property {number[]} [touched]
 * @property {number[]} [touched_floes]
 * @property {number[][]} [arrows]
 * @property {number[]} [rings]
 * @property {number[][]} [walks]
 * @property {Tub[]} [unsaved] Those fish of each tub that were only tapped so far.
 */

/**
 * One moment of a game: a `roll` with the holes that it allows, an `action`, or a `whole` entry.
 * @typedef {Scene & {kind: string, turn: number, say: string, allowed: number[]}} Frame
 */

/**
 * @typedef {object} Legal
 * @property {Record<string, string[]>} actions Each verb that is legal now, with its holes.
 * @property {boolean} may_end
 * @property {number} dots_left
 */

/**
 * @typedef {object} Position
 * @property {string} id
 * @property {string} head
 * @property {number} events
 * @property {number} turn
 * @property {boolean} started
 * @property {string | null} end
 * @property {object | null} roll
 * @property {{name: string, at: string | null, points: number}[]} players
 * @property {number[] | null} people If the program rolls, the seats without a bot.
 * @property {number | null} may_undo
 * @property {string | null} title
 * @property {Legal} legal
 */

/**
 * The frames from turn `since` on, and how the game stands after them.
 * @typedef {{since: number, frames: Frame[], position: Position, scene: Scene, state: string}} Frames
 */

/**
 * What a link allows. `place` is a scribe's table, or a seat.
 * @typedef {object} Link
 * @property {string | null} game
 * @property {string | null} tournament
 * @property {number | null} place
 * @property {boolean} anonymous
 */

/**
 * @typedef {object} Refused
 * @property {string} code
 * @property {string} message The problem, with ways out that speak of commands and notation.
 * @property {string} problem
 * @property {boolean} may_stand Whether a ruling lets it stand.
 * @property {number | null} turn
 */

export {};
