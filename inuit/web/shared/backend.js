// How a page reaches Python, and the two ways in which that can fail.

import { _ } from "./words.js";

/** @import {RefusedView} from "./python.js" */

/**
 * Paths are those of the HTTP API. An answer is JSON, or the text of a page's part.
 * @typedef {object} Backend
 * @property {(path: string) => Promise<any>} get
 * @property {(path: string, body: object) => Promise<any>} post
 * @property {(path: string, follower: Follower, stop?: AbortSignal) => Promise<void>} follow
 *   Keeps a follower up to date with a game or a tournament, until it is stopped or refused.
 */

/**
 * @typedef {object} Follower
 * @property {() => Promise<number>} load Fetches the record, and gives its number of events.
 * @property {(news: any) => unknown} onNews Takes in a message about what has happened since.
 * @property {(failure: Unreachable | null) => void} onConnection
 */

/** Python said no. Asking again will not help. */
export class Refusal extends Error {
  /** @param {RefusedView} refused */
  constructor(refused) {
    super(refused.message);
    this.code = refused.code;
    this.refused = refused;
  }
}

/** No answer came, so a write may or may not be stored. Its message, if any, says why. */
export class Unreachable extends Error {}

const RETRY_AFTER = 1000;
const BETWEEN_RUNS = 250;
/** A release can go unseen, as when a menu opens. */
const LONGEST_PRESS = 5000;

/** @type {Promise<unknown>} */
let pressing = Promise.resolve();

/** @param {number} time In milliseconds. */
export function pause(time) {
  return new Promise((resolve) => setTimeout(resolve, time));
}

/**
 * Lets answers and news wait while a control is held down. What they redraw would take it from
 * under the finger, and the browser would drop the click.
 * @param {PointerEvent} event
 */
export function notePress({ target }) {
  if (!(target instanceof Element && target.closest("a, button, input, label"))) return;
  pressing = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(end, () => setTimeout(resolve), { once: true }); // After the click.
    }
    setTimeout(resolve, LONGEST_PRESS);
  });
}

/** A back end waits for this before it hands anything to the page. */
export function untilReleased() {
  return pressing;
}

/**
 * Makes a slow function run once at a time, and once more if it was called meanwhile.
 * @param {() => Promise<unknown>} slow
 */
export function coalesced(slow) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await slow();
        await pause(BETWEEN_RUNS);
      }
    } finally {
      isRunning = false;
    }
  };
}

/** Gives a function that runs each action once those before it have ended, well or not. */
export function oneAtATime() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template Result
   * @param {() => Promise<Result>} action
   */
  return (action) => {
    const done = last.then(action);
    last = done.catch(() => {});
    return done;
  };
}

/**
 * Runs something again whenever the service cannot be reached.
 * @template Result
 * @param {() => Promise<Result>} action
 * @param {Follower["onConnection"]} onConnection
 */
export async function untilAnswered(action, onConnection) {
  for (;;) {
    try {
      const result = await action();
      onConnection(null);
      return result;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      onConnection(error);
      await pause(RETRY_AFTER);
    }
  }
}

/**
 * Why something was not done. A script's error is thrown on.
 * @param {unknown} error
 */
export function whyNot(error) {
  if (error instanceof Refusal) return error.refused.problem;
  if (!(error instanceof Unreachable)) throw error;
  return (
    error.message ||
    _("There was no connection, so this may not have been done. Please try it again.")
  );
}
