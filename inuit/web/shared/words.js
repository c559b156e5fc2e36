// A page's phrases. The service finds each call of `_` and puts its translation into the page.

/** @type {Record<string, string>} */
const PHRASES = JSON.parse(globalThis.document?.getElementById("phrases")?.textContent ?? "{}");

/**
 * A phrase in the page's language, with its gaps filled in.
 * @param {string} phrase
 * @param {Record<string, string | number>} [values]
 */
export function _(phrase, values = {}) {
  return (PHRASES[phrase] ?? phrase).replace(/\{(\w+)\}/g, (_gap, key) => String(values[key]));
}
