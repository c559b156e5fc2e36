// Starts the playing page, and keeps its time.

import { untilAnswered } from "../shared/backend.js";
import { ignoreDoubleTaps, onEscape } from "../shared/controls.js";
import * as page from "../shared/page.js";
import { Playing } from "./playing.js";
import { View } from "./view.js";

/** @import {FramesView, LinkView} from "../shared/python.js" */

const { address, attempt, backend, showConnection } = page;

async function start() {
  /** @type {LinkView} */
  const link = await backend.get("me");
  const path = `games/${link.game ?? address.get("game")}`;
  /** @type {[FramesView, string]} */
  const [all, html] = await Promise.all([
    backend.get(`${path}/frames`),
    backend.get(`${path}/board`),
  ]);
  const playing = new Playing(backend, link.place, all, draw);
  const view = new View(playing, page.mountBoard(html), act);
  const namesIn = (/** @type {Pick<FramesView, "position">} */ { position }) =>
    position.players.map((it) => it.name).join();
  let [timer, timed, failure] = [0, "", playing.failure];

  /** @param {() => unknown} change */
  function act(change) {
    attempt(async () => change());
    draw();
  }

  function draw() {
    if (!page.isOpen()) return;
    if (namesIn(playing) !== namesIn(all)) location.reload(); // The board has them drawn in.
    if (failure !== playing.failure) showConnection(playing.failure);
    failure = playing.failure;
    while (playing.showFor === 0) playing.advance();
    view.draw();
    const { showFor, at } = playing;
    if (timed === `${at} ${showFor}`) return;
    timed = `${at} ${showFor}`;
    clearTimeout(timer);
    if (showFor !== null) timer = window.setTimeout(() => act(() => playing.advance()), showFor);
  }

  onEscape(() => act(() => playing.ask(null)));
  draw();
  await backend.follow(path, {
    load: () => playing.load().finally(draw),
    onNews: (news) => act(() => playing.take(news)),
    onConnection: showConnection,
  });
}

page.offerWayBack(address.get("game") ?? "");
ignoreDoubleTaps();
attempt(() => untilAnswered(start, showConnection));
