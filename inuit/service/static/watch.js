"use strict";
// The lesson page, live.

const WORDS = JSON.parse(byId("words").textContent);
const namesIn = (position) => position.players.map((player) => player.name);
const FORK_MARK = Math.random().toString(36).slice(2, 10);

persist(async () => {
  const path = `games/${(await api("me")).game ?? ADDRESS.get("game")}`;
  let [lesson, position] = [];

  async function show(news) {
    const names = namesIn(news.position);
    if (lesson && String(names) !== String(lesson.data.names)) return location.reload();
    const kept = lesson?.data.frames.filter((frame) => frame.turn < news.since) ?? [];
    const data = { names, frames: [...kept, ...news.frames], branches: [], chances: [], words: WORDS, live: true };
    if (lesson && JSON.stringify(data) === JSON.stringify(lesson.data)) return void (position = news.position);
    position = news.position;
    if (lesson) return lesson.update(data);
    await mountBoard(byId("table"), position.id, "?stepper=true");
    lesson = new Lesson(data);
    byId("live").onclick = () => lesson.go(lesson.frames.length - 1);
    byId("fork").onclick = () => attempt(async () => {
      const point = { turn: lesson.frame.turn, redo: lesson.frame.kind !== "whole" };
      const { link } = await api(`${path}/forks`, { head: position.head, play: true, mark: FORK_MARK, ...point });
      location.assign(`play${location.search}#key=${link.key}`);
    });
  }

  const load = async () => {
    await show(await api(`${path}/frames`));
    return position.events;
  };
  await follow(path, load, show);
});
