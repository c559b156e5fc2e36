"use strict";
// Seatings, live boards and standings for a projector. What does not fit comes in turns.

const TABLES_AT_ONCE = 6;
const ROWS_AT_ONCE = 16;
const PAGE_TIME = 12000;

persist(async () => {
  const path = `tournaments/${(await api("me")).tournament ?? ADDRESS.get("tournament")}`;
  const boards = new Map();
  let page = 0;
  const part = (items, size) => items.slice((page % Math.ceil(items.length / size)) * size).slice(0, size);

  async function liveBoard(position) {
    const key = `${position.id} ${namesIn(position)}`;
    if (!boards.has(key)) {
      const element = make("div", { class: "live" });
      await mountBoard(element, position.id);
      boards.set(key, [element, new Board(element, WORDS)]);
    }
    const [element, scene] = boards.get(key);
    scene.show(position.legal.scene);
    scene.offer(() => false);
    return element;
  }

  async function card(table) {
    const title = fill(WORDS.table, table);
    const watch = table.game && `watch${location.search}#key=${ADDRESS.get("key")}&game=${table.game.id}`;
    const seats = table.players.map((player, seat) => make("li", {}, make("span", {}, player.label), make("b", {}, table.fish?.[seat] ?? "")));
    const body = table.game && !table.fish ? await liveBoard(table.game) : make("ol", { class: "seats" }, ...seats);
    return make("article", { class: "card" }, make("h2", {}, watch ? make("a", { href: watch }, title) : title), body);
  }

  async function load() {
    const [tournament, { rows }] = await Promise.all([api(path), api(`${path}/standings`)]);
    byId("title").textContent = tournament.title ?? "Kayanak";
    byId("round").textContent = tournament.latest?.title ?? WORDS.waiting;
    byId("tables").replaceChildren(...await Promise.all(part(tournament.latest?.tables ?? [], TABLES_AT_ONCE).map(card)));
    const row = (tag) => (cells) => make("tr", {}, ...cells.slice(0, 3).map((cell) => make(tag, {}, cell)));
    byId("standings").replaceChildren(row("th")(rows[0]), ...part(rows.slice(1), ROWS_AT_ONCE).map(row("td")));
    return tournament.events;
  }

  const refresh = oneAtATime(load);
  setInterval(() => { page += 1; refresh(); }, PAGE_TIME);
  await follow(path, load, () => void refresh());
});
