// Games outside a tournament: starting one, going on with it, and taking records in and out.

import { button } from "../../shared/controls.js";
import { drawEach, make } from "../../shared/dom.js";
import { card, labelled, link, row, tick } from "../../shared/fields.js";
import { newGameForm, rulesField, startGame } from "../../shared/new-game.js";
import { addressOfPage, backend } from "../../shared/page.js";
import { _ } from "../../shared/words.js";
import { importFile, saveButton } from "../files.js";
import { handOut } from "../panels/links.js";

/** @import {ListedGameView, PositionView} from "../../shared/python.js" */
/** @import {Controls, StepView} from "../view.js" */

const AT_ONCE = 10;
const MOST_SHOWN = 500;

/** @type {StepView} */
export function gamesView(controls) {
  const { desk, run } = controls;
  const list = make("ul", { id: "games", class: "lines games" });
  const file = /** @type {HTMLInputElement} */ (make("input", { type: "file", multiple: true }));
  const more = button(_("More"), () => run(() => showGames(list.children.length + AT_ONCE)), {
    hidden: true,
  });
  const rulesChoice = rulesField(desk);
  let [anonymous, forks] = [false, false];

  async function showGames(limit = AT_ONCE) {
    const query = `forks=${forks}&limit=${Math.min(limit, MOST_SHOWN)}`;
    const { items, next } = await backend.get(`games?${query}`);
    more.toggleAttribute("hidden", next === null || limit >= MOST_SHOWN);
    drawEach(list, items, (/** @type {ListedGameView} */ { id, game, players }) => [
      make("p", {}, `${game}: ${players.map((it) => `${it.name} ${it.points}`).join(", ")}`),
      button(_("Go on"), () => run(async () => goOn(controls, await backend.get(`games/${id}`)))),
      button(_("Watcher"), () =>
        run(() =>
          handOut(controls, game, [_("Watcher"), { role: "watcher", game: id, anonymous }]),
        ),
      ),
      link(_("Study"), addressOfPage("study", { stored: id }), { class: "button" }),
      saveButton(controls, _("Export"), `records/${id}/export`, `${game}.jsonl`),
    ]);
  }

  /** @param {Record<string, string>} fields */
  async function start(fields) {
    await goOn(controls, await startGame(backend, fields));
    await showGames();
  }

  async function takeIn() {
    const chosen = [...(file.files ?? [])];
    const names = [];
    file.value = "";
    try {
      for (const it of chosen) names.push(...(await importFile(it)));
    } finally {
      await Promise.all([showGames(), desk.listTournaments()]);
    }
    return _("Taken in: {n}.", { n: names.length });
  }

  file.addEventListener("change", () => run(takeIn));
  queueMicrotask(() => run(showGames));
  const starting = newGameForm(rulesChoice.field, (fields) => run(() => start(fields)));
  const hiding = tick(_("Hide names in new links for watchers"), {}, (isTicked) => {
    anonymous = isTicked;
  });
  const withForks = tick(_("List forks too"), {}, (isTicked) => {
    forks = isTicked;
    run(showGames);
  });
  const stored = card(
    _("Stored games"),
    row(labelled(_("Import records or an archive"), file), hiding, withForks),
    list,
    row(more),
  );
  return { content: [card(_("Single games"), starting), stored], draw: () => rulesChoice.draw() };
}

/**
 * Hands out the links for going on with a game: a scribe's, or one for each person's seat.
 * @param {Controls} controls
 * @param {PositionView} position
 */
function goOn(controls, { id: game, players, people }) {
  const title = players.map((it) => it.name).join(", ");
  if (!people) return handOut(controls, title, [_("Scribe"), { role: "scribe", game }]);
  /** @type {[string, object][]} */
  const seats = people.map((place) => [players[place].name, { role: "seat", game, place }]);
  if (seats.length !== 1) seats.push([_("Everyone on one screen"), { role: "seat", game }]);
  return handOut(controls, title, ...seats);
}
