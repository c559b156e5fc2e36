// What the phone keeps of each game besides its queue, so that the page opens without the network.

/** @import {EntriesView, LineView} from "../shared/python.js" */
/** @import {Store} from "../shared/store.js" */
/** @import {News} from "./news.js" */
/** @import {Draft} from "./types.js" */

/**
 * @typedef {object} Parts
 * @property {EntriesView} record
 * @property {{shows: string, html: string}} board
 * @property {News} news What someone else has done, until the scribe has taken note.
 * @property {Draft} draft The next line, as far as it is tapped.
 * @property {Draft} editor A line that is being changed, or a sighting. It hides the draft.
 * @property {LineView["tubs"]} counted The tubs as they were last counted, to fill in again.
 * @property {{was: LineView, now: LineView}} change The change of a line, if the scribe did nothing since.
 */

export class Copies {
  /**
   * @param {Store} store
   * @param {boolean} isAnonymous A link that hides names shares no copy with one that shows them.
   */
  constructor(store, isAnonymous) {
    this.store = store;
    this.prefix = isAnonymous ? "anonymous" : "game";
  }

  /**
   * @template {keyof Parts} Part
   * @param {string} game
   * @param {Part} part
   * @returns {Parts[Part] | null}
   */
  get(game, part) {
    return this.store.get(`${this.prefix}:${game}:${part}`);
  }

  /**
   * @template {keyof Parts} Part
   * @param {string} game
   * @param {Part} part
   * @param {Parts[Part] | null} value
   */
  set(game, part, value) {
    this.store.set(`${this.prefix}:${game}:${part}`, value);
  }

  /** @param {string} game */
  forget(game) {
    for (const key of this.store.keys(`${this.prefix}:${game}:`)) this.store.remove(key);
  }
}
