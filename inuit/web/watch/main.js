// The lesson page, live.

import { Stepper } from "../lesson/stepper.js";
import { StepperView } from "../lesson/view.js";
import { untilAnswered } from "../shared/backend.js";
import { byId } from "../shared/dom.js";
import * as page from "../shared/page.js";

/** @import {FrameView, FramesView, LessonView} from "../shared/python.js" */

const { address, attempt, backend, showConnection } = page;
/** Is sent with each request to fork, so that a second tap gets the same fork and not another. */
const FORK_MARK = Math.random().toString(36).slice(2, 10);

async function start() {
  const path = `games/${(await backend.get("me")).game ?? address.get("game")}`;
  /** @type {[FramesView, string]} */
  const [first, html] = await Promise.all([
    backend.get(`${path}/frames`),
    backend.get(`${path}/board?stepper=true`),
  ]);
  page.mount(byId("table"), html);
  const title = byId("heading").textContent ?? "";
  const stepper = new Stepper(lessonOf(title, first, []));
  const view = new StepperView(stepper, { isLive: true });
  const toTheEnd = () => stepper.goToEnd();
  let { position } = first;
  /** Following begins with the frames that the page was drawn from. */
  let isFollowing = false;

  /** Whoever was at the latest frame stays at the latest. @param {FramesView} news */
  function take(news) {
    const lesson = lessonOf(title, news, stepper.lesson.lines[0].frames);
    if (String(lesson.names) !== String(stepper.lesson.names)) return location.reload();
    position = news.position;
    if (!page.isOpen() || JSON.stringify(lesson) === JSON.stringify(stepper.lesson)) return;
    const { isAtEnd } = stepper;
    view.act(() => {
      stepper.update(lesson);
      if (isAtEnd) toTheEnd();
    });
  }

  async function fork() {
    const { turn, kind } = stepper.frame;
    const point = { head: position.head, turn, redo: kind !== "whole" };
    const { link } = await backend.post(`${path}/forks`, { ...point, play: true, mark: FORK_MARK });
    location.assign(page.addressOfPage("play", { key: link.key }));
  }

  async function load() {
    if (isFollowing) take(await backend.get(`${path}/frames`));
    isFollowing = true;
    return position.events;
  }

  byId("live").onclick = () => view.act(toTheEnd);
  byId("fork").onclick = () => {
    page.notify();
    attempt(fork);
  };
  addEventListener("hashchange", () => view.act(() => view.readAddress()));
  view.readAddress();
  view.draw();
  await backend.follow(path, { load, onNews: take, onConnection: showConnection });
}

/**
 * @param {string} title
 * @param {FramesView} news
 * @param {FrameView[]} known
 * @returns {LessonView}
 */
function lessonOf(title, { since, frames, position }, known) {
  const all = [...known.filter((it) => it.turn < since), ...frames];
  const line = { label: title, parent: null, shared: 0, turn: 0, frames: all, chances: [] };
  return { title, names: position.players.map((it) => it.name), lines: [line] };
}

attempt(() => untilAnswered(start, showConnection));
