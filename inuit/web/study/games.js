// On the start page: beginning a game at one table, and the games that are stored.

import { button } from "../shared/controls.js";
import { make } from "../shared/dom.js";
import { card, hint, link } from "../shared/fields.js";
import { fileNameFrom } from "../shared/files.js";
import { isPortable } from "../shared/host.js";
import { newGameForm, rulesField, startGame } from "../shared/new-game.js";
import { addressOfPage, backend, store } from "../shared/page.js";
import { _ } from "../shared/words.js";
import { askToRemove } from "./panels/removing.js";
import { download } from "./panels/saving.js";

/** @import {KnownRulesetView, ListedGameView, PositionView} from "../shared/python.js" */
/** @import {App} from "./main.js" */

/** The desk has the rest of a store's games. The portable file has no desk, and shows all. */
const MOST_SHOWN = isPortable ? 500 : 5;

/**
 * The cards, and a function that fills in what only Python knows.
 * @param {App} app
 * @param {{rulesets: KnownRulesetView[]}} known
 */
export function gameCards(app, known) {
  const rules = rulesField(known);
  const list = make("ul", { id: "games", class: "lines" });
  const start = async (/** @type {Record<string, string>} */ fields) =>
    location.assign(tableOf(await startGame(backend, fields)));
  const starting = card(
    _("Tap a game in, or play one"),
    hint(_("With a real table you tap in what happens there, or what a paper sheet says.")),
    newGameForm(rules.field, (fields) => app.run(() => start(fields))),
  );
  const stored = card(isPortable ? _("Games in this browser") : _("The latest stored games"), list);
  stored.setAttribute("hidden", "");

  async function fill() {
    rules.draw();
    /** @type {{items: ListedGameView[]}} */
    const { items } = await backend.get(`games?forks=true&limit=${MOST_SHOWN}`);
    /** @type {PositionView[]} */
    const positions = await Promise.all(items.map((it) => backend.get(`games/${it.id}`)));
    list.replaceChildren(...positions.map((it) => gameRow(app, it)));
    stored.toggleAttribute("hidden", !items.length);
  }
  return { cards: [starting, stored], fill };
}

/** @param {PositionView} position */
function tableOf({ id, people }) {
  return addressOfPage(people ? "play" : "scribe", { game: id, from: "study" });
}

/**
 * @param {App} app
 * @param {PositionView} position
 */
function gameRow(app, position) {
  const { id, head, players, turn, title } = position;
  const names = players.map((it) => it.name).join(", ");
  const isUnsaved = isPortable && store.get(`saved:${id}`) !== head;
  const save = async () => {
    const { lesson } = await backend.get(`study/games/${id}`);
    const { text } = await backend.post("study/records", { lesson, line: 0 });
    download(text, `${fileNameFrom(title ?? names)}.jsonl`);
    if (isPortable) store.set(`saved:${id}`, head);
    app.show();
  };
  const remove = () =>
    askToRemove(
      () => app.show(),
      title ?? names,
      () => removeGame(id),
    );
  return make(
    "li",
    {},
    make(
      "p",
      {},
      make("b", {}, title ?? names),
      make("small", {}, _("Turn {turn}", { turn })),
      isUnsaved && make("small", { class: "warning" }, _("Not saved to a file")),
    ),
    link(_("Go on"), tableOf(position), { class: "button" }),
    link(_("Study"), addressOfPage("study", { stored: id }), { class: "button" }),
    button(_("Save"), () => app.run(save)),
    isPortable && button(_("Remove"), remove),
  );
}

/** @param {string} id */
async function removeGame(id) {
  await backend.post(`games/${id}/removals`, {});
  // The scribe's page keeps its own copies, under keys that hold the game's id.
  for (const key of store.keys("").filter((it) => it.includes(id))) store.remove(key);
}
