// What every page begins with: its link, its back end, and how it tells of trouble.

import { notePress, Refusal, Unreachable } from "./backend.js";
import { Board } from "./board.js";
import { byId, make } from "./dom.js";
import { connect, isPortable, pageAt } from "./host.js";
import { browserStore } from "./store.js";
import { _ } from "./words.js";

/** @import {Child} from "./dom.js" */

/** The key is in the address's fragment, which reaches no log. */
export const address = new URLSearchParams(location.hash.slice(1));
export const key = address.get("key") ?? "";
export const store = browserStore();
export const backend = connect(key, store);
/** Whether the way back leads to the study page, and not to the desk. */
export const isFromStudy = isPortable || address.get("from") === "study";

const SHOWN_FOR = 6000;

let hiding = 0;
let isClosed = false;
let saidOfConnection = "";

/**
 * The address of another page, with this one's link and language.
 * @param {string} page
 * @param {Record<string, string>} [values]
 */
export function addressOfPage(page, values = {}) {
  const fragment = new URLSearchParams({ ...(key && { key }), ...values });
  return `${pageAt(page, new URLSearchParams(location.search))}#${fragment}`;
}

/**
 * Gives a table's page that the study page has opened a way back.
 * @param {string} game
 */
export function offerWayBack(game) {
  if (!isFromStudy) return;
  const ways = [
    make("a", { href: addressOfPage("study") }, _("Back to the start")),
    isPortable &&
      make("small", {}, _("It stays in this browser until you save it on the start page.")),
    make("a", { href: addressOfPage("study", { stored: game }) }, _("Study this game")),
  ];
  byId("main").before(make("nav", { id: "way-back" }, ...ways));
}

/** @param {string} [message] */
export function notify(message = "") {
  if (!isClosed) byId("notice").textContent = message;
}

/**
 * Says for a moment what was done.
 * @param {string} message
 */
export function showDone(message) {
  const done = byId("done");
  if (!done) return;
  done.textContent = message;
  clearTimeout(hiding);
  hiding = window.setTimeout(() => done.replaceChildren(), SHOWN_FOR);
}

/**
 * Says that the connection is lost, and takes that back when it is there again.
 * @param {Unreachable | null} failure
 */
export function showConnection(failure) {
  const message = failure ? failure.message || _("No connection. Trying again...") : "";
  if (failure || byId("notice")?.textContent === saidOfConnection) notify(message);
  saidOfConnection = message;
}

/**
 * Runs something once, and shows why Python did not do it. A script's error is thrown on.
 * @template Result
 * @param {() => Promise<Result>} action
 */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    if (isClosed) return;
    if (error instanceof Refusal) notify(error.message);
    else if (error instanceof Unreachable) {
      notify(error.message || _("No connection. Please try that again."));
    } else throw error;
  }
}

/**
 * Leaves nothing on the page but a message, so that a revoked link shows no name.
 * @param {string} message
 * @param {Child[]} more
 */
export function closePage(message, ...more) {
  isClosed = true;
  const card = make("section", { class: "card stack" }, make("h1", {}, "inuit"));
  card.append(make("p", { role: "alert" }, message), make("div", { class: "stack" }, ...more));
  document.body.replaceChildren(make("main", { class: "narrow" }, card));
}

export function isOpen() {
  return !isClosed;
}

/**
 * Fills an element with what Python has drawn and escaped.
 * @param {Element} element
 * @param {string} html
 */
export function mount(element, html) {
  element.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
}

/**
 * Puts a game's board and tubs into the page.
 * @param {string} html
 */
export function mountBoard(html) {
  mount(byId("table"), html);
  return new Board(document);
}

backend.onRevoked = (refusal) => closePage(refusal.message);
byId("notice").addEventListener("click", () => notify());
document.addEventListener("pointerdown", notePress);
addEventListener("hashchange", () => {
  const now = new URLSearchParams(location.hash.slice(1));
  if (["key", "game"].some((it) => now.get(it) !== address.get(it))) location.reload();
});
