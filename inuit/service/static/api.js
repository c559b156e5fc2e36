"use strict";
// What the desk, the wall and the watcher's page share, besides web/shared/older-scripts.js.

const WORDS = JSON.parse(byId("words").textContent);
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

/** Calls a slow function no more than once at a time, and once more if it was called meanwhile. */
function oneAtATime(slow) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await persist(slow);
        await pause(250);
      }
    } finally {
      running = false;
    }
  };
}

const namesIn = (position) => position.players.map((player) => player.name);

function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => handle(Object.fromEntries(new FormData(form)), form));
  });
}

document.addEventListener("click", (event) => event.target.closest("[data-close]")?.closest("dialog").close());
