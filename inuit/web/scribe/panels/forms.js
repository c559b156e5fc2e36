// The parts that panels are made of.

import { button } from "../../shared/controls.js";
import { make } from "../../shared/dom.js";
import * as fields from "../../shared/fields.js";
import { _ } from "../../shared/words.js";
import { remarksOf, summaryOf, titleOf } from "../summary.js";

/** @import {Attribute, Child} from "../../shared/dom.js" */
/** @import {LineView} from "../../shared/python.js" */
/** @import {Controls} from "../view.js" */

const LONGEST_TEXT = 4000;

/**
 * @param {Controls} controls
 * @param {string} [label]
 */
export function closeButton({ open }, label = _("Cancel")) {
  return button(label, () => open(null));
}

/**
 * @param {Controls} controls
 * @param {string} label That of the button which sends it.
 * @param {(fields: Record<string, string>) => void} submit
 * @param {Child[]} content
 */
export function form(controls, label, submit, ...content) {
  const tidied = (/** @type {Record<string, string>} */ typed) =>
    Object.fromEntries(Object.entries(typed).map(([name, text]) => [name, oneLine(text)]));
  const buttons = fields.row(closeButton(controls), make("button", { class: "main grow" }, label));
  return fields.form((typed) => submit(tidied(typed)), ...content, buttons);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, Attribute>} [attributes]
 */
export function textField(label, name, attributes = {}) {
  const pattern = attributes.required && ".*\\S.*";
  return fields.field(label, name, { maxlength: LONGEST_TEXT, pattern, ...attributes });
}

/**
 * A line with its remarks.
 * @param {LineView} line
 * @param {string[]} names
 * @param {Child[]} heading
 */
export function lineCard(line, names, ...heading) {
  return make(
    "div",
    { class: "line" },
    make("b", {}, ...heading),
    summaryOf(line, names),
    ...remarksOf(line).map((remark) => make("small", {}, remark)),
  );
}

/**
 * A line under its number and player.
 * @param {LineView} line
 * @param {string[]} names
 */
export function titledCard(line, names) {
  return lineCard(line, names, ...titleOf(line, names));
}

/**
 * Pasted text may hold characters that no record can.
 * @param {string} text
 */
function oneLine(text) {
  return text.replace(/[\s\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
}
