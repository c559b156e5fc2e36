// Starts the wall, and keeps its time.

import { coalesced, untilAnswered } from "../shared/backend.js";
import { byId } from "../shared/dom.js";
import { address, attempt, backend, isOpen, showConnection } from "../shared/page.js";
import { View } from "./view.js";
import { Wall } from "./wall.js";

const DRAW_EVERY = 500;

/** @param {() => Promise<unknown>} action */
function persistently(action) {
  return coalesced(() => attempt(() => untilAnswered(action, showConnection)));
}

/** Nobody touches the wall, so its screen must not go dark. Plain HTTP cannot ask for that. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

async function start() {
  const link = await untilAnswered(() => backend.get("me"), showConnection);
  const path = `tournaments/${link.tournament ?? address.get("tournament")}`;
  const wall = new Wall(backend, path, () => Date.now());
  const view = new View(wall);
  const draw = () => {
    if (!isOpen()) return;
    view.draw();
    if (view.boards.lacksAny(byId("shown"))) fetchBoards();
  };
  const fetchBoards = persistently(
    async () => isOpen() && view.boards.fetch(byId("shown")).then(draw),
  );
  const load = () => wall.load().finally(draw);
  const refresh = persistently(load);
  setInterval(draw, DRAW_EVERY);
  addEventListener("resize", draw);
  await backend.follow(path, { load, onNews: () => void refresh(), onConnection: showConnection });
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
attempt(start);
