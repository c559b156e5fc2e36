// Takes children's names off the phone again.

import { Copies } from "./copies.js";

/** @import {KnownLink} from "./link.js" */
/** @import {Session} from "./session.js" */

const KEPT_FOR = 2 * 24 * 3600 * 1000;

/**
 * Removes all that came through the page's link. Waiting writes have seats for names, and stay.
 * @param {Session} session
 */
export function forgetNames(session) {
  for (const game of session.link.known?.games ?? []) session.copies.forget(game);
  session.link.remember({ seating: null });
}

/**
 * Removes the links that have not been used for days, unless turns of theirs still wait.
 * @param {Session} session
 * @param {number} now
 */
export function forgetOldLinks({ store, queue }, now) {
  /** @type {[string, KnownLink][]} */
  const links = store.keys("link:").map((key) => [key, store.get(key)]);
  const waiting = queue.all();
  const isOld = (/** @type {KnownLink} */ { used, games }) =>
    now - used > KEPT_FOR && !waiting.some((write) => games.includes(write.game));
  const inUse = links.flatMap(([, link]) => (link && !isOld(link) ? link.games : []));
  for (const [key, link] of links.filter(([, it]) => it && isOld(it))) {
    for (const game of link.games.filter((it) => !inUse.includes(it))) {
      new Copies(store, link.anonymous).forget(game);
    }
    store.remove(key);
  }
  if (!store.keys("link:").length) store.remove("mark");
}
