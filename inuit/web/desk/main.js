// Starts the desk, and keeps it in step with its address and the service.

import { coalesced, untilAnswered } from "../shared/backend.js";
import { ignoreDoubleTaps, onEscape } from "../shared/controls.js";
import { attempt, backend, isOpen, key, notify, showConnection, store } from "../shared/page.js";
import { whyNot } from "./change.js";
import { Desk } from "./desk.js";
import { closePanel } from "./panels/panel.js";
import { drawDesk, showDone } from "./view.js";

/** @import {Unreachable} from "../shared/backend.js" */
/** @import {Controls} from "./view.js" */

const desk = new Desk(backend, store, () => Date.now());
let following = { id: "", stop: new AbortController() };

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
  const address = controls.addressOf({});
  if (address !== location.hash) history.replaceState(null, "", address);
  drawDesk(controls);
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

/** Shows what the address names, and follows its tournament. */
function turn() {
  closePanel();
  notify();
  desk.go(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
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
  setInterval(() => desk.day?.clock.text && draw(), 500);
  turn();
});
