// The parts that the cards and forms of the desk and the editor are made of.

import { make } from "./dom.js";

/** @import {Attribute, Child} from "./dom.js" */

const LONGEST_NAME = 80;
export const LONGEST_TEXT = 500;

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  return make("section", { class: "card stack" }, make("h2", {}, title), ...content);
}

/** @param {Child[]} content */
export function row(...content) {
  return make("div", { class: "row" }, ...content);
}

/** @param {string} text */
export function hint(text) {
  return make("p", { class: "hint" }, text);
}

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.map((line) => make("p", {}, line));
}

/**
 * @param {string} label
 * @param {string} href
 * @param {Record<string, Attribute>} [attributes]
 */
export function link(label, href, attributes = {}) {
  return make("a", { href, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {Element} control
 */
export function labelled(label, control) {
  return make("label", { class: "field" }, make("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, Attribute>} [attributes]
 */
export function field(label, name, attributes = {}) {
  const usual = { name, autocomplete: "off", maxlength: LONGEST_NAME };
  return labelled(label, make("input", { ...usual, ...attributes }));
}

/**
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => unknown} type
 * @param {Record<string, Attribute>} attributes
 */
export function textArea(label, text, type, attributes) {
  const area = /** @type {HTMLTextAreaElement} */ (make("textarea", attributes));
  area.value = text;
  area.addEventListener("input", () => type(area.value));
  return labelled(label, area);
}

/**
 * @param {Child | Child[]} label
 * @param {Record<string, Attribute>} attributes
 * @param {(isTicked: boolean) => unknown} [change]
 */
export function tick(label, attributes, change) {
  const box = /** @type {HTMLInputElement} */ (make("input", { type: "checkbox", ...attributes }));
  box.addEventListener("change", () => change?.(box.checked));
  return make("label", { class: "choice" }, box, make("span", {}, ...[label].flat()));
}

/**
 * @param {string[][]} options Each value with its label.
 * @param {string} chosen
 * @param {((value: string) => unknown) | null} change
 * @param {Record<string, Attribute>} attributes
 */
export function select(options, chosen, change, attributes) {
  const made = options.map(([value, label]) =>
    make("option", { value, selected: value === chosen }, label),
  );
  const list = /** @type {HTMLSelectElement} */ (make("select", attributes, ...made));
  list.addEventListener("change", () => change?.(list.value));
  return list;
}

/**
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {Child[]} content
 */
export function form(submit, ...content) {
  const made = /** @type {HTMLFormElement} */ (make("form", { class: "stack" }, ...content));
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(typedIn(made), made);
  });
  return made;
}

/** @param {HTMLFormElement} form */
export function typedIn(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}

/**
 * A name, which keeps its own direction of writing.
 * @param {string} label
 */
export function named(label) {
  return make("bdi", {}, label);
}

/**
 * A time of the service, which is in UTC, as the organiser's own clock has it.
 * @param {string} utc
 */
export function localTime(utc) {
  const time = new Date(utc);
  const { lang } = document.documentElement;
  const locale = navigator.language.startsWith(lang) ? navigator.language : lang;
  return time.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}
