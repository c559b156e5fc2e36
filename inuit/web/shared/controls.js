// The buttons and panels of the pages.

import { byId, drawInto, make, setAttribute } from "./dom.js";
import { icon } from "./pictures.js";
import { _ } from "./words.js";

/** @import {Attribute, Child} from "./dom.js" */

const DOUBLE_TAP = { time: 400, distance: 14 };

/** Each verb's label and drawing. @type {Record<string, [string, string]>} */
const VERBS = {
  move: [_("Walk"), "sign-move"],
  hack: [_("Hack"), "sign-hack"],
  fish: [_("Fish"), "sign-fish"],
  melt: [_("Melt"), "drop"],
  refreeze: [_("Refreeze"), "drop"],
  freeze: [_("Freeze"), "crystal"],
  thaw: [_("Thaw"), "crystal"],
};

/** @param {string} verb */
export function verbLabel(verb) {
  return VERBS[verb]?.[0] ?? verb;
}

/** @param {string} verb */
export function verbIcon(verb) {
  return VERBS[verb] && icon(VERBS[verb][1]);
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Record<string, Attribute>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, ...attributes }, ...[label].flat());
}

/**
 * @param {string} verb
 * @param {boolean} isChosen
 * @param {() => unknown} choose
 */
export function verbButton(verb, isChosen, choose) {
  const attributes = { "data-verb": verb, "aria-pressed": String(isChosen) };
  return button([verbIcon(verb), verbLabel(verb)], choose, attributes);
}

/**
 * A name, which keeps its own direction of writing, with its figure.
 * @param {string[]} names
 * @param {number} seat
 */
export function player(names, seat) {
  return [icon(`figure-${seat}`), make("bdi", {}, names[seat])];
}

/**
 * Shows a panel in front of the page, or none. Safari 15 has no `dialog`.
 * @param {unknown} shown All that it depends on; null for no panel.
 * @param {() => Child[]} draw Gives its title, and then its content.
 */
export function showPanel(shown, draw) {
  const [panel, main] = [byId("panel"), byId("main")];
  const hadFocus = panel.contains(document.activeElement);
  byId("backdrop").hidden = !shown;
  setAttribute(main, "aria-hidden", Boolean(shown));
  setAttribute(main, "inert", Boolean(shown) && "");
  // A reload closes the panel, so the browser asks first if something is typed and not sent.
  const letGo = () => removeEventListener("beforeunload", askBeforeLeaving);
  panel.oninput = () => addEventListener("beforeunload", askBeforeLeaving);
  panel.onsubmit = letGo;
  drawInto(panel, shown, () => {
    letGo();
    const [title, ...content] = shown ? draw() : [];
    return [make("h2", { id: "panel-title" }, title), ...content];
  });
  if (shown && !panel.contains(document.activeElement)) panel.focus();
  if (!shown && hadFocus) main.focus({ preventScroll: true });
}

/** @param {Event} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}

/** @param {() => void} close */
export function onEscape(close) {
  addEventListener("keydown", (event) => event.key === "Escape" && close());
}

/**
 * A tap often puts another button in its place, which a second one must not press. A button with
 * `data-repeats` is meant to be pressed again and again.
 */
export function ignoreDoubleTaps() {
  // Phones move a click onto the nearest button, so taps go by where the finger came down.
  let [touch, last] = /** @type {(PointerEvent | null)[]} */ ([null, null]);
  const note = (/** @type {PointerEvent} */ event) => {
    touch = event;
  };
  const guard = (/** @type {MouseEvent} */ event) => {
    const tap = touch;
    touch = null;
    if (!tap || !event.detail) return;
    // A mouse's double click may be slower, by its owner's settings.
    const isDouble = tap.pointerType === "mouse" && event.detail === 2;
    const isSecond =
      last !== null &&
      (isDouble || tap.timeStamp - last.timeStamp < DOUBLE_TAP.time) &&
      Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < DOUBLE_TAP.distance;
    const mayRepeat =
      event.target instanceof Element && event.target.closest("input, [data-repeats]");
    if (isSecond && !mayRepeat) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  };
  // Playwright holds a missed click back at the window, and its next try is no second tap.
  document.addEventListener("pointerdown", note, true);
  document.addEventListener("click", guard, true);
}
