// Starts the editor, and keeps it in step with its address, other tabs and Python.

import { coalesced, untilAnswered, whyNot } from "../shared/backend.js";
import { ignoreDoubleTaps, onEscape } from "../shared/controls.js";
import { byId } from "../shared/dom.js";
import {
  addressOfPage,
  attempt,
  backend,
  closePage,
  isFromStudy,
  isOpen,
  key,
  notify,
  showDone,
  store,
} from "../shared/page.js";
import { closePanel } from "../shared/panel.js";
import { _ } from "../shared/words.js";
import { Editor } from "./editor.js";
import { Album } from "./photo/album.js";
import { Unusable } from "./photo/files.js";
import { takePhoto } from "./steps/start.js";
import { drawEditor, openSteps } from "./view.js";

/** @import {Unreachable} from "../shared/backend.js" */
/** @import {Controls} from "./view.js" */

const editor = new Editor(backend, store);
const album = new Album(store);
let isRunning = false;

const check = coalesced(() => fromPython(() => editor.check()));

/** @type {Controls} */
const controls = {
  editor,
  album,
  act(change) {
    notify();
    change();
    controls.cancel();
    check();
  },
  preview(change) {
    change();
    draw();
  },
  cancel() {
    editor.dragged = null;
    draw();
  },
  async run(action) {
    if (isRunning) return;
    isRunning = true;
    notify();
    try {
      controls.done(await action());
    } catch (error) {
      notify(error instanceof Unusable ? error.message : whyNot(error));
    } finally {
      isRunning = false;
    }
  },
  done(message) {
    if (message) showDone(message);
    draw();
    check();
  },
  go(step) {
    history.pushState(null, "", controls.addressOf(step));
    turn();
  },
  addressOf: (step) =>
    `#${new URLSearchParams({ key, ...(isFromStudy && { from: "study" }), step })}`,
  atHome: (step) => (isFromStudy ? addressOfPage("study") : addressOfPage("organiser", { step })),
};

function draw() {
  const [steps, wanted] = [
    openSteps(controls),
    new URLSearchParams(location.hash.slice(1)).get("step") ?? "",
  ];
  if (isOpen()) drawEditor(controls, steps.includes(wanted) ? wanted : "start");
}

function turn() {
  closePanel();
  controls.act(() => Object.assign(editor, { selected: null }));
  scrollTo(0, 0);
}

/**
 * Asks until there is an answer, and draws it.
 * @param {() => Promise<unknown>} ask
 */
async function fromPython(ask) {
  await attempt(() => untilAnswered(ask, onConnection));
  draw();
}

/** @param {Unreachable | null} failure */
function onConnection(failure) {
  const message = _(
    "No connection. You can go on, but names and neighbours come only when it is back.",
  );
  if (isOpen()) byId("connection").textContent = failure ? message : "";
}

const listKnown = coalesced(async () => {
  try {
    await untilAnswered(() => editor.listKnown(), onConnection);
  } catch (error) {
    closePage(whyNot(error));
  }
  await fromPython(() => editor.check());
});

/** Takes up what a reload or another tab has left in the browser's store. */
async function restore() {
  await album.restore();
  controls.done();
}

ignoreDoubleTaps();
onEscape(closePanel);
addEventListener("hashchange", () => location.hash.includes(`key=${key}`) && turn());
addEventListener("storage", (event) => event.key?.includes(":box:") && restore());
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || !byId("backdrop")?.hidden;
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  controls.act(() => (event.shiftKey ? editor.history.redo() : editor.history.undo()));
});
addEventListener("focus", listKnown);
// Without these, a photo that is dropped on the page would be opened in its place.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  controls.run(() => takePhoto(controls, file));
});
addEventListener("beforeunload", (event) => {
  if (!store.isLasting && !editor.checked?.kept) event.preventDefault();
});
restore();
listKnown();
