"use strict";
// Talks to the service with the key from the page's address.

const WORDS = JSON.parse(byId("words").textContent);
const ADDRESS = new URLSearchParams(location.hash.slice(1));
const HEADERS = { authorization: `Bearer ${ADDRESS.get("key")}`, "accept-language": document.documentElement.lang };
const RETRY_AFTER = 1000;
const SILENCE = 40000;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

/** The service said no. Any other error means that it could not be reached, or could not answer. */
class Refusal extends Error {
  constructor(body) {
    super(body.message);
    this.code = body.code;
  }
}

async function request(path, { body, method = body ? "POST" : "GET", signal = AbortSignal.timeout(20000) } = {}) {
  const isFile = body instanceof Blob;
  const headers = { ...HEADERS, "content-type": isFile ? "application/octet-stream" : "application/json" };
  const response = await fetch(`api/v1/${path}`, { method, headers, signal, body: isFile ? body : JSON.stringify(body) });
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

const api = async (path, body) => (await request(path, { body })).json();

function notify(message = "") {
  byId("notice").textContent = message;
}

/** Runs something that the user asked for, and shows what went wrong. */
async function attempt(action) {
  notify();
  try {
    return await action();
  } catch (error) {
    notify(error instanceof Refusal ? error.message : WORDS.offline);
    if (!(error instanceof Refusal)) console.warn(error);
  }
}

/** Runs something again after every lost connection, until it ends or is refused. */
async function persist(action) {
  for (;;) {
    try {
      return await action();
    } catch (error) {
      notify(error instanceof Refusal ? error.message : WORDS.offline);
      if (error instanceof Refusal) return;
      console.warn(error);
      await pause(RETRY_AFTER);
    }
  }
}

/**
 * Keeps a page up to date. `load` shows the present and returns its number of events; then `onNews`
 * gets each named message. EventSource cannot send a key in a header, so this reads the stream itself.
 */
function follow(path, load, onNews, stop = new AbortController().signal) {
  return persist(async () => {
    while (!stop.aborted) {
      const after = await load();
      const silence = new AbortController();
      if (stop.aborted) return;
      stop.onabort = () => silence.abort();
      const response = await request(`${path}/events?after=${after}`, { signal: silence.signal });
      if (byId("notice").textContent === WORDS.offline) notify();
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = ""; ; ) {
        const timer = setTimeout(() => silence.abort(), SILENCE);
        const { value, done } = await reader.read().catch(() => ({ done: true }));
        clearTimeout(timer);
        if (done) break;
        const messages = (rest + value).split("\n\n");
        rest = messages.pop();
        for (const message of messages.filter((it) => it.startsWith("event:"))) {
          await onNews(JSON.parse(message.slice(message.indexOf("\ndata:") + 6)));
        }
      }
      await pause(RETRY_AFTER / 2);
    }
  });
}

/** Fills an element with a game's board, which the service has drawn and escaped. */
async function mountBoard(element, game, query = "") {
  const html = await (await request(`games/${game}/board${query}`)).text();
  element.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
}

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
const shortHead = (head) => fill(WORDS.head, { head: head.slice(0, 16).match(/.{4}/g).join(" ") });

function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => handle(Object.fromEntries(new FormData(form)), form));
  });
}

document.addEventListener("click", (event) => event.target.closest("[data-close]")?.closest("dialog").close());
byId("notice").onclick = () => notify();
addEventListener("hashchange", () => {
  if (new URLSearchParams(location.hash.slice(1)).get("key") !== ADDRESS.get("key")) location.reload();
});
