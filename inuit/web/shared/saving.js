// Hands a file to the browser's downloads.

import { make } from "./dom.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  /** @type {HTMLElement} */ (make("a", { href, download: name })).click();
}
