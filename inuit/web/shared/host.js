// Where the pages run: on the service. The portable file puts portable/host.js in this one's place.

import { HttpBackend } from "./http.js";

/** @import {Store} from "./store.js" */

export const isPortable = /** @type {boolean} */ (false);

/**
 * @param {string} key
 * @param {Store} store
 */
export function connect(key, store) {
  return new HttpBackend({ address: "", key, language: document.documentElement.lang }, store);
}

/**
 * The address of a page, up to its fragment.
 * @param {string} page
 * @param {URLSearchParams} query
 */
export function pageAt(page, query) {
  return `${page}${String(query) && "?"}${query}`;
}
