// Hands the modules to the plain scripts of the watcher's page.

import { untilAnswered } from "./backend.js";
import { Board } from "./board.js";
import { byId, fill, make, setAttribute } from "./dom.js";
import { address, attempt, backend, mount, notify, showConnection } from "./page.js";

/** @import {Follower} from "./backend.js" */

Object.assign(globalThis, {
  ADDRESS: address,
  Board,
  byId,
  fill,
  make,
  setAttribute,
  api: (/** @type {string} */ path, /** @type {object | undefined} */ body) =>
    body ? backend.post(path, body) : backend.get(path),
  attempt: (/** @type {() => Promise<unknown>} */ action) => {
    notify();
    return attempt(action);
  },
  persist: (/** @type {() => Promise<unknown>} */ action) =>
    attempt(() => untilAnswered(action, showConnection)),
  follow: (
    /** @type {string} */ path,
    /** @type {Follower["load"]} */ load,
    /** @type {Follower["onNews"]} */ onNews,
  ) => attempt(() => backend.follow(path, { load, onNews, onConnection: showConnection })),
  mountBoard: async (/** @type {Element} */ element, /** @type {string} */ game, query = "") =>
    mount(element, await backend.get(`games/${game}/board${query}`)),
});
