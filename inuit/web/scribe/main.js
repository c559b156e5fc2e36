// Starts the scribe's page.

import { Unreachable, untilAnswered } from "../shared/backend.js";
import { ignoreDoubleTaps, onEscape } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { isPortable } from "../shared/host.js";
import {
  address,
  attempt,
  backend,
  closePage,
  isOpen,
  key,
  offerWayBack,
  store,
} from "../shared/page.js";
import { _ } from "../shared/words.js";
import { forgetNames, forgetOldLinks } from "./forgetting.js";
import { keepPage } from "./offline.js";
import { sheetOf } from "./overview.js";
import { sheetButton } from "./panels/turns.js";
import { Session } from "./session.js";
import { View } from "./view.js";

const WORK_EVERY = 1000;

// The start of a key tells links apart, and is of no use to anyone who finds it.
const name = `${key.slice(0, 8)}:${address.get("game") ?? ""}`;
const session = new Session(backend, store, name, draw);
const view = new View(session, {
  act(change) {
    const changing = change();
    session.open(null);
    draw();
    attempt(async () => changing).then(work);
  },
  open(panel) {
    session.open(panel);
    draw();
    work();
  },
});
let working = 0;

function draw() {
  if (isOpen()) view.draw();
}

/**
 * A lost connection is shown in the header, and the next round of work tries again.
 * @param {() => Promise<unknown>} action
 */
async function quietly(action) {
  await attempt(() =>
    action().catch((error) => {
      if (!(error instanceof Unreachable)) throw error;
    }),
  );
  draw();
}

async function work() {
  if (!isOpen() || !session.link.known) return;
  working += 1;
  await quietly(() => session.work()).finally(() => {
    working -= 1;
  });
}

backend.onRevoked = (refusal) => {
  if (!isOpen()) return;
  const { writes } = session;
  const games = [...new Set(writes.map((write) => write.game))];
  const sheets = games.map((game) => `# ${game}\n${sheetOf(null, session.queue.of(game))}`);
  const advice = _("Not saved yet: {n}. A new link for this table sends them from this phone.", {
    n: writes.length,
  });
  const rescue = [make("p", {}, advice), sheetButton(() => sheets.join("\n"))];
  closePage(refusal.message, ...(writes.length ? rescue : []));
  forgetNames(session);
};

offerWayBack(address.get("game") ?? "");
ignoreDoubleTaps();
onEscape(() => view.controls.open(null));
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => {
  // Where the page cannot come back by itself, leaving it would strand the turns that wait.
  const isKept = store.isLasting && (isPortable || navigator.serviceWorker?.controller);
  if (session.writes.length && !isKept) event.preventDefault();
});
setInterval(() => working || work(), WORK_EVERY);
forgetOldLinks(session, Date.now());
draw();
if (!isPortable) keepPage();
attempt(async () => {
  await untilAnswered(() => session.start(address.get("game")), draw);
  await backend.follow(session.link.path, {
    load: () => session.load(),
    onNews: (news) => quietly(() => session.load(news)),
    onConnection: draw,
  });
});
