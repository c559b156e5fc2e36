// What several steps are made of.

import { drawInto, make } from "../../shared/dom.js";
import { askFirst } from "../../shared/panel.js";
import { _ } from "../../shared/words.js";
import { remarksWith, sheetPicture } from "../sheet.js";
import { Surface } from "../surface.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Look} from "../sheet.js" */
/** @import {Tool} from "../surface.js" */
/** @import {Controls, Shown} from "../view.js" */

/**
 * A picture, with its buttons beside it.
 * @param {Surface} surface
 * @param {Child[]} side
 */
export function bench(surface, ...side) {
  const tools = make("div", { class: "card stack" }, ...side);
  return make("div", { class: "bench" }, make("div", { class: "card" }, surface.element), tools);
}

/**
 * A step that works on the sheet.
 * @param {Controls} controls
 * @param {Look} look
 * @param {Tool} tool
 * @param {() => unknown} shown All that the buttons depend on.
 * @param {() => Child[]} drawButtons
 * @returns {Shown}
 */
export function sheetStep(controls, look, tool, shown, drawButtons) {
  const surface = new Surface(_("The sheet"), tool, controls);
  const buttons = make("div", { id: "tools", class: "stack" });
  const remarks = make("ul", { id: "remarks", class: "stack", "aria-live": "polite" });
  const draw = () => {
    const found = remarksWith(controls.editor, look.codes);
    surface.show(sheetPicture(controls, look));
    drawInto(buttons, shown(), drawButtons);
    drawInto(remarks, found, () => found.map((it) => make("li", { class: "warning" }, it.message)));
  };
  return { content: [bench(surface, buttons, remarks)], draw };
}

/**
 * Makes a change. If there is a warning, it shows that and asks first.
 * @param {Controls} controls
 * @param {string} label That of the button which asks for it.
 * @param {string | false} warning
 * @param {() => unknown} change
 */
export function afterWarning({ act, done }, label, warning, change) {
  if (!warning) return act(change);
  const content = [make("p", {}, warning)];
  askFirst(done, { title: label, content, confirm: label, send: async () => act(change) });
}

/**
 * Lets Enter on a hole do what a tap on it does.
 * @param {(id: number) => unknown} tap
 * @returns {Tool["press"]}
 */
export function onEnter(tap) {
  return (id, key) => {
    if (key === "Enter") tap(id);
    return key === "Enter";
  };
}

/**
 * A field for a file. It empties itself, so that the same file can be chosen again.
 * @param {Record<string, string>} attributes
 * @param {(file: File) => unknown} take
 */
export function fileField(attributes, take) {
  const input = /** @type {HTMLInputElement} */ (make("input", { type: "file", ...attributes }));
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  });
  return input;
}
