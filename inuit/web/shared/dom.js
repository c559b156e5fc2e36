// Making and changing elements. Strings become text, never markup.

const SVG_TAGS = ["svg", "g", "use", "path", "text", "line", "circle", "rect", "image"];

/** @typedef {string | number | boolean | null | undefined | EventListener} Attribute */
/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * An element. An attribute that is a function listens, and what is false or null is left out.
 * @param {string} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else setAttribute(element, name, value);
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === null || value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * An element that the page's template has.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const DRAWN_FOR = new WeakMap();

/**
 * Draws an element's children anew only if what they show has changed. So news from the network
 * takes neither a button from under a finger, nor what was typed from a field.
 * @param {Element} parent
 * @param {unknown} shown All that the children depend on.
 * @param {() => Child[]} draw
 */
export function drawInto(parent, shown, draw) {
  const key = JSON.stringify(shown);
  if (DRAWN_FOR.get(parent) === key) return;
  DRAWN_FOR.set(parent, key);
  const focused = [...parent.querySelectorAll("button")].findIndex((it) => it.matches(":focus"));
  const field = parent.querySelector("input[id]:focus, select[id]:focus");
  parent.replaceChildren(...nodes(draw()));
  const buttons = parent.querySelectorAll("button");
  if (focused >= 0) (buttons[focused] ?? buttons[0])?.focus({ preventScroll: true });
  if (field) focusLike(field);
}

/**
 * Gives a list an item for each of some things, and draws anew only those that have changed.
 * @template Item
 * @param {Element} list
 * @param {Item[]} items Each has all that its drawing depends on.
 * @param {(item: Item) => Child[]} draw
 */
export function drawEach(list, items, draw) {
  while (list.children.length > items.length) list.lastElementChild?.remove();
  while (list.children.length < items.length) list.append(make("li"));
  for (const [at, item] of items.entries()) drawInto(list.children[at], item, () => draw(item));
}

/**
 * Lets typing go on in the field that has taken another's place.
 * @param {Element} old
 */
function focusLike(old) {
  const field = document.getElementById(old.id);
  field?.focus({ preventScroll: true });
  if (field instanceof HTMLInputElement && old instanceof HTMLInputElement && old.type === "text") {
    field.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/** @param {Child[]} children */
function nodes(children) {
  return children.flatMap((child) => {
    if (child === null || child === undefined || child === false) return [];
    return typeof child === "number" ? String(child) : child;
  });
}
