// Where the pages run: in the portable file. This takes the place of shared/host.js there.

import { WorkerBackend } from "./backend.js";
import { startEngine } from "./engine.js";

/** @import {Store} from "../shared/store.js" */

export const isPortable = true;

/**
 * @param {string} _key Whoever has the file needs no link.
 * @param {Store} store
 */
export function connect(_key, store) {
  return new WorkerBackend(startEngine(), store, document.documentElement.lang);
}

/**
 * The address of a page, up to its fragment. The study page is the file's own.
 * @param {string} page
 * @param {URLSearchParams} query
 */
export function pageAt(page, query) {
  if (page === "study") query.delete("page");
  else query.set("page", page);
  return `${location.href.split(/[?#]/)[0]}${String(query) && "?"}${query}`;
}
