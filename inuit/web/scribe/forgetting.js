// Takes children's names off the phone again.

import { Copies } from "./copies.js";
import { isUnsaved } from "./queue.js";

/** @import {Session, Visit} from "./session.js" */

const KEPT_FOR = 2 * 24 * 3600 * 1000;

/**
 * Removes all that came through the page's link. Waiting writes have seats for names, and stay.
 * @param {Session} session
 */
export function forgetNames(session) {
  for (const game of session.visit?.games ?? []) session.copies.forget(game);
  session.remember({ seating: null });
}

/**
 * Removes the links that have not been used for days, unless turns of theirs still wait.
 * @param {Session} session
 * @param {number} now
 */
export function forgetOldLinks({ store, queue }, now) {
  /** @type {[string, Visit][]} */
  const visits = store.keys("link:").map((key) => [key, store.get(key)]);
  const waiting = queue.all().filter(isUnsaved);
  const isOld = (/** @type {Visit} */ { used, games }) =>
    now - used > KEPT_FOR && !waiting.some((write) => games.includes(write.game));
  const inUse = visits.flatMap(([, visit]) => (visit && !isOld(visit) ? visit.games : []));
  for (const [key, visit] of visits.filter(([, it]) => it && isOld(it))) {
    for (const game of visit.games.filter((it) => !inUse.includes(it))) {
      new Copies(store, visit.anonymous).forget(game);
      for (const write of queue.of(game)) queue.remove(write.id);
    }
    store.remove(key);
  }
}
