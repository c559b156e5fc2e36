// Live updates for any number of tabs.
//
// A browser opens six connections to a host, and a stream holds one for good. So all its tabs share
// two places for streams. A tab that has none asks again every few seconds.

import { pause, Refusal, Unreachable, untilAnswered, untilReleased } from "./backend.js";

/** @import {Follower} from "./backend.js" */
/** @import {HttpBackend} from "./http.js" */
/** @import {Store} from "./store.js" */

const PLACES = ["stream:1", "stream:2"];
const ASK_EVERY = 1500;
const ASK_WHEN_HIDDEN = 30_000;
/** A place is free again if its tab has not renewed it for this long. */
const HELD_FOR = 5000;
/** The service sends something every 15 seconds. */
const LONGEST_SILENCE = 40_000;

/**
 * @param {HttpBackend} backend
 * @param {string} path
 * @param {Follower} follower
 * @param {AbortSignal} stop
 */
export async function follow(backend, path, follower, stop) {
  const place = new StreamPlace(backend.store, `${Math.random()}`);
  addEventListener("pagehide", () => place.leave());
  while (!stop.aborted) {
    const after = await untilAnswered(
      async () => (stop.aborted ? 0 : follower.load()),
      follower.onConnection,
    );
    const mayListen = () => !stop.aborted && !document.hidden && place.hold(Date.now());
    const wasHeard =
      mayListen() &&
      (await listen(backend, `${path}/events?after=${after}`, follower.onNews, mayListen));
    place.leave();
    await (wasHeard ? pause(ASK_EVERY / 3) : nextTimeToAsk());
  }
}

/** One tab's claim to a place. If two claim one at the same moment, the next renewal settles it. */
export class StreamPlace {
  /**
   * @param {Store} store
   * @param {string} tab
   */
  constructor(store, tab) {
    this.store = store;
    this.tab = tab;
  }

  /**
   * Takes or renews a place. Returns false if there is none.
   * @param {number} now
   */
  hold(now) {
    const isFree = (/** @type {string} */ key) =>
      Math.abs(now - (this.store.get(key)?.renewed ?? 0)) > HELD_FOR;
    const key = this.own() ?? PLACES.find(isFree);
    return key !== undefined && this.store.share(key, { tab: this.tab, renewed: now });
  }

  leave() {
    const key = this.own();
    if (key) this.store.remove(key);
  }

  own() {
    return PLACES.find((key) => this.store.get(key)?.tab === this.tab);
  }
}

/**
 * Reads a stream until it ends. EventSource cannot send a key in a header.
 * Returns false if it could not be opened.
 * @param {HttpBackend} backend
 * @param {string} path
 * @param {Follower["onNews"]} onNews
 * @param {() => boolean} mayGoOn
 */
async function listen(backend, path, onNews, mayGoOn) {
  const ending = new AbortController();
  const end = () => ending.abort();
  let heard = Date.now();
  const check = () => (mayGoOn() && Date.now() - heard < LONGEST_SILENCE) || end();
  const timer = setInterval(check, HELD_FOR / 4);
  document.addEventListener("visibilitychange", end);
  addEventListener("offline", end);
  try {
    const { body } = await backend.request(path, { signal: ending.signal });
    for await (const message of messagesIn(/** @type {ReadableStream} */ (body))) {
      heard = Date.now();
      await untilReleased();
      if (message.startsWith("event:")) await onNews(JSON.parse(message.split("\ndata:")[1]));
    }
    return true;
  } catch (error) {
    // Loading the page's data again shows whether it matters.
    if (error instanceof Refusal || error instanceof Unreachable) return false;
    throw error;
  } finally {
    end();
    clearInterval(timer);
    document.removeEventListener("visibilitychange", end);
    removeEventListener("offline", end);
  }
}

/** @param {ReadableStream<Uint8Array>} body */
async function* messagesIn(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  for (let rest = ""; ; ) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) return;
    const messages = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = messages.pop() ?? "";
    yield* messages;
  }
}

/** @returns {Promise<void>} */
function nextTimeToAsk() {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      resolve();
    };
    const timer = setTimeout(wake, document.hidden ? ASK_WHEN_HIDDEN : ASK_EVERY);
    document.addEventListener("visibilitychange", wake);
  });
}
