// Hands the modules to the plain scripts of the desk, the wall and the watcher's page.

import { Refusal, untilAnswered } from "./backend.js";
import { Board } from "./board.js";
import { byId, fill, make, setAttribute } from "./dom.js";
import { address, attempt, backend, mount, notify, showConnection } from "./page.js";

/** @import {Follower} from "./backend.js" */

Object.assign(globalThis, {
  ADDRESS: address,
  Board,
  Refusal,
  byId,
  fill,
  make,
  setAttribute,
  request: backend.request.bind(backend),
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
    /** @type {AbortSignal | undefined} */ stop,
  ) => attempt(() => backend.follow(path, { load, onNews, onConnection: showConnection }, stop)),
  mountBoard: async (/** @type {Element} */ element, /** @type {string} */ game, query = "") =>
    mount(element, await backend.get(`games/${game}/board${query}`)),
});

// The desk opens `dialog` elements, which came with Safari 15.4.
if (!("showModal" in document.createElement("dialog"))) {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.showModal = () => dialog.setAttribute("open", "");
    dialog.close = () => dialog.removeAttribute("open");
  }
}
