// Starts the desk, and keeps it in step with its address and the service.

import { coalesced, untilAnswered, whyNot } from "../shared/backend.js";
import { ignoreDoubleTaps, onEscape } from "../shared/controls.js";
import {
  attempt,
  backend,
  isOpen,
  key,
  notify,
  showConnection,
  showDone,
  store,
} from "../shared/page.js";
import { closePanel } from "../shared/panel.js";
import { browserStore } from "../shared/store.js";
import { Desk } from "./desk.js";
import { drawDesk } from "./view.js";

/** @import {Unreachable} from "../shared/backend.js" */
/** @import {Controls} from "./view.js" */

const LIST_EVERY = 4000;

const desk = new Desk(backend, store, browserStore("sessionStorage"), () => Date.now());
let following = { id: "", stop: new AbortController() };
/** The address as it was last read or written. A click or Back changes it before we are told. */
let knownAddress = "";

const refresh = coalesced(() => attempt(() => untilAnswered(load, onConnection)));

/** @type {Controls} */
const controls = {
  desk,
  draw,
  addressOf: (place) => `#${new URLSearchParams({ key, ...desk.place, ...place })}`,
  go(place) {
    history.pushState(null, "", controls.addressOf(place));
    turn();
  },
  done(message) {
    if (message) showDone(message);
    draw();
    refresh();
  },
  async run(action) {
    notify();
    try {
      controls.done(await action());
    } catch (error) {
      notify(whyNot(error));
      controls.done();
    }
  },
};

function draw() {
  if (!isOpen()) return;
  desk.settle();
  writeAddress();
  drawDesk(controls);
}

/** Writes the shown place into the address, unless a click or Back has just changed that. */
function writeAddress() {
  const address = controls.addressOf({});
  if (location.hash !== knownAddress || address === knownAddress) return;
  history.replaceState(null, "", address);
  knownAddress = location.hash;
}

async function load() {
  const events = await desk.load();
  draw();
  return events;
}

/** @param {Unreachable | null} failure */
function onConnection(failure) {
  desk.isConnected = !failure;
  draw();
}

/** No stream tells of a tournament that another desk or a command has opened. */
const listAgain = coalesced(() =>
  attempt(() => untilAnswered(() => desk.listTournaments(), onConnection)),
);

/** Shows what the address names, and follows its tournament. */
function turn() {
  closePanel();
  notify();
  knownAddress = location.hash;
  desk.go(Object.fromEntries(new URLSearchParams(knownAddress.slice(1))));
  draw();
  scrollTo(0, 0);
  if (!desk.day || following.id === desk.day.id) return refresh();
  following.stop.abort();
  following = { id: desk.day.id, stop: new AbortController() };
  const [{ path }, onNews] = [desk.day, () => void refresh()];
  attempt(() => backend.follow(path, { load, onNews, onConnection }, following.stop.signal));
}

ignoreDoubleTaps();
onEscape(closePanel);
attempt(async () => {
  await untilAnswered(() => desk.start(), showConnection);
  addEventListener("hashchange", () => location.hash.includes(`key=${key}`) && turn());
  // A box may have been kept meanwhile, in another tab or before Back.
  for (const event of ["focus", "pageshow"]) addEventListener(event, refresh);
  setInterval(() => desk.day?.clock.text && draw(), 500);
  setInterval(() => isOpen() && !document.hidden && listAgain(), LIST_EVERY);
  turn();
});
