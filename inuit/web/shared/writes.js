// How the scribe's page and the desk send a change. It has an id, and says what its author saw.
//
// The service stores an id once, so a write can be sent again whenever no answer came. It takes a
// write only at the record's head, and a write is sent only at a head whose facts its author saw.
// So others may move the head as they like, but what she did not see she never changes.

import { Refusal } from "./backend.js";
import { _ } from "./words.js";

/**
 * A page's copy of a record, as one write needs it.
 * @template Answer
 * @typedef {object} Copy
 * @property {() => string} head
 * @property {() => unknown} facts What the copy says now of all that the write rests on.
 * @property {() => Promise<unknown>} load Brings the copy up to date.
 * @property {(stamp: {head: string, write_id: string}) => Promise<Answer>} post
 * @property {() => Promise<Answer | null>} [arrival] The answer to an earlier try, if one is stored.
 */

const MOST_TRIES = 20;

/** What a write rests on has changed since its author saw it. */
export class Stale extends Refusal {
  constructor() {
    const problem = _("Not saved, as someone else has changed this meanwhile.");
    super({ code: "stale", problem, message: problem, others: [], may_stand: false, repairs: [] });
  }
}

/** Safari 15.0 has no `randomUUID`, and no browser has it on plain HTTP. */
export function newId() {
  const numbers = [...crypto.getRandomValues(new Uint32Array(3))];
  return numbers.map((it) => it.toString(36).padStart(7, "0")).join("");
}

/**
 * Sends a write, and gives its answer.
 * @template Answer
 * @param {string} id
 * @param {unknown} saw The facts as they were on the screen.
 * @param {Copy<Answer>} copy
 */
export async function deliver(id, saw, copy) {
  for (let tries = 1; JSON.stringify(copy.facts()) === JSON.stringify(saw); tries += 1) {
    try {
      return await copy.post({ head: copy.head(), write_id: id });
    } catch (error) {
      const isBehind = error instanceof Refusal && error.code === "head-moved";
      if (!isBehind || tries === MOST_TRIES) throw error;
      await copy.load();
    }
  }
  // The facts may have changed because an earlier try of this very write was stored.
  return (await copy.arrival?.()) ?? Promise.reject(new Stale());
}
