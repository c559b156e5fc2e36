// The live boards, each with its players' whole names beside it.

import { Board } from "../shared/board.js";
import { make } from "../shared/dom.js";
import { addressOfPage, backend, mount } from "../shared/page.js";
import { icon } from "../shared/pictures.js";
import { _ } from "../shared/words.js";

/** @import {SceneView} from "../shared/python.js" */
/** @import {Boards} from "./programme.js" */

/** @typedef {Boards["games"][0]} Game */

const ON_A_PAGE = [4, 2, 1];

export class LiveBoards {
  /** Each game's board, from when it was first shown. @type {Map<string, {element: Element, board: Board}>} */
  mounted = new Map();

  /**
   * Returns a function for each page, which draws it. Long names get fewer boards on a page.
   * @param {HTMLElement} room
   * @param {Boards} part
   */
  pages(room, { games }) {
    const inPages = (/** @type {number} */ count) =>
      games.flatMap((_game, at) => (at % count ? [] : [games.slice(at, at + count)]));
    const fits = (/** @type {number} */ count) =>
      inPages(count).every((own) => {
        const page = room.appendChild(pageOf(own, Math.min(count, games.length)));
        const isWhole = [...page.children].every((it) => it.scrollHeight <= it.clientHeight);
        page.remove();
        return isWhole;
      });
    const count = ON_A_PAGE.find(fits) ?? 1;
    return inPages(count).map((own) => () => pageOf(own, Math.min(count, games.length)));
  }

  /** @param {Element} page */
  lacksAny(page) {
    return gamesIn(page).some(([id]) => !this.mounted.has(id));
  }

  /**
   * Fetches the boards that the page lacks.
   * @param {Element} page
   */
  async fetch(page) {
    const wanted = gamesIn(page).filter(([id]) => !this.mounted.has(id));
    const fetching = wanted.map(async ([id]) => {
      const [html, element] = [await backend.get(`games/${id}/board`), make("div")];
      mount(element, html);
      // The labels under the figures are cut short, and too small for a hall.
      for (const it of element.querySelectorAll(".tubs, .figure text")) it.remove();
      this.mounted.set(id, { element, board: new Board(element) });
    });
    await Promise.all(fetching);
  }

  /**
   * Brings a page's boards and points up to date.
   * @param {Element} page
   * @param {Record<string, SceneView>} scenes By the id of each game.
   */
  show(page, scenes) {
    for (const id of this.mounted.keys()) if (!scenes[id]) this.mounted.delete(id);
    for (const [id, card] of gamesIn(page)) {
      const [scene, mounted] = [scenes[id], this.mounted.get(id)];
      if (!scene) continue;
      card.querySelectorAll("li").forEach((row, seat) => {
        row.lastElementChild?.replaceChildren(String(scene.points[seat]));
        row.classList.toggle("active", seat === scene.seat);
      });
      if (!mounted) continue;
      if (!card.contains(mounted.element)) card.querySelector(".place")?.append(mounted.element);
      mounted.board.show(scene);
      mounted.board.offer(() => false);
    }
  }
}

/**
 * @param {Element} page
 * @returns {[string, Element][]}
 */
function gamesIn(page) {
  return [...page.querySelectorAll("article")].map((card) => [card.dataset.game ?? "", card]);
}

/**
 * @param {Game[]} games
 * @param {number} places
 */
function pageOf(games, places) {
  const cards = games.map(({ table, id, names }) => {
    const href = addressOfPage("watch", { game: id });
    const players = names.map((name, seat) =>
      make(
        "li",
        {},
        icon(`figure-${seat}`),
        make("bdi", { class: "name" }, name),
        make("b", {}, 0),
      ),
    );
    const title = make("h2", {}, make("a", { href }, _("Table {table}", { table })));
    return make(
      "article",
      { "data-game": id },
      make("div", { class: "place" }),
      title,
      make("ol", {}, ...players),
    );
  });
  return make("div", { class: "boards", "data-places": places }, ...cards);
}
