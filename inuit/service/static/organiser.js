"use strict";
// The organiser's page: opening and choosing tournaments, and single games.

const day = new Day();

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), { onerror: reject, onload: () => resolve(reader.result.split(",")[1] ?? "") });
  reader.readAsDataURL(file);
});

async function showTournaments(chosen) {
  const { items } = await api("tournaments?limit=500");
  const select = byId("tournaments");
  select.replaceChildren(select.firstElementChild, ...items.map((it) => make("option", { value: it.id }, it.title ?? it.tournament)));
  select.value = chosen ?? items[0]?.id ?? "";
  day.open(select.value);
}

async function openTournament(fields, dryRun) {
  const files = [...byId("opening").elements.roster.files];
  return api("tournaments", {
    name: fields.name.replace(/[/\\.]/g, "-").trim() || "tournament",
    title: fields.name,
    roster: await Promise.all(files.map(async (it) => ({ name: it.name.slice(-100), content: await base64(it) }))),
    rules: fields.rules,
    rules_toml: await fields.house.text(),
    columns: fields.columns.replace(/\s*,\s*/g, ",").split(/\s*(?:--columns|\/)\s*/),
    skip: Number(fields.skip),
    sheet: fields.sheet.split("/").map((it) => it.trim()),
    encoding: fields.encoding.trim(),
    classes_apart: "classes_apart" in fields,
    groups_separate: "groups_separate" in fields,
    dry_run: dryRun,
  });
}

/**
 * Shows who would be entered, how each list was read, and what to check.
 * @param {{entrants: {name: string, class: ?string, group: ?string}[],
 *   rosters: {summary: string[]}[], warnings: {message: string}[]}} opened
 */
function showRoster({ entrants, rosters, warnings }) {
  const list = (lines, attributes = {}) => make("ul", attributes, ...lines.map((it) => make("li", {}, it)));
  const listed = entrants.map((it) => [it.name, it.class, it.group].filter(Boolean).join(" · "));
  byId("preview").replaceChildren(
    make("p", {}, `${fill(WORDS.entrants, { n: listed.length })} ${listed.join("; ")}`),
    ...rosters.map((it) => list(it.summary)),
    list(warnings.map((it) => it.message), { class: "warnings" }),
  );
}

let previews = 0;

/** Shows what the form would open. Answers can overtake each other, so only the newest counts. */
async function previewRoster() {
  const mine = ++previews;
  const fields = Object.fromEntries(new FormData(byId("opening")));
  if (!fields.roster.name) return byId("preview").replaceChildren();
  try {
    const opened = await openTournament(fields, true);
    if (mine === previews) showRoster(opened);
  } catch (error) {
    if (mine !== previews) return;
    byId("preview").replaceChildren();
    // The message names the field that settles it.
    if (error instanceof Refusal && error.message.includes("--")) byId("layout").open = true;
    throw error;
  }
}

async function showGames(offset = 0) {
  const { items, next } = await api(`games?limit=10&offset=${offset}`);
  const rows = items.map((game) => make("li", {},
    make("span", { class: "grow" }, `${game.game}: ${game.players.map((it) => `${it.name} ${it.points}`).join(", ")}`),
    button(WORDS["go-on"], async () => goOn(await api(`games/${game.id}`))),
    button(WORDS.watcher, () => handOut([game.game, { role: "watcher", game: game.id }])),
    button(WORDS.export, () => fetchFile(`records/${game.id}/export`, { saveAs: `${game.game}.jsonl` }))));
  byId("games").replaceChildren(...(offset ? byId("games").children : []), ...rows);
  byId("more-games").hidden = next === null;
  byId("more-games").onclick = () => attempt(() => showGames(next));
}

/** Hands out the links for going on with a game: a scribe's, or one for each person's seat. */
function goOn({ id: game, players, people }) {
  if (!people) return handOut([WORDS.scribe, { role: "scribe", game }]);
  const seats = people.map((place) => [players[place].name, { role: "seat", game, place }]);
  return handOut(...seats, ...(seats.length === 1 ? [] : [[WORDS["one-screen"], { role: "seat", game }]]));
}

byId("tournaments").onchange = ({ target }) => day.open(target.value);
byId("links-card").ontoggle = () => attempt(showLinks);
byId("opening").onchange = () => attempt(previewRoster);
onSubmit(byId("opening"), async (fields, form) => {
  await showTournaments((await openTournament(fields, false)).id);
  form.reset();
  await previewRoster();
});
onSubmit(byId("new-game"), async ({ players, rules, dice }) => {
  const name = `game-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}`;
  const seats = [...players.split(",").filter((it) => it.trim()).map((it) => ({ name: it })), ...(dice ? [{ bot: dice }] : [])];
  await goOn(await (dice === "table" ? api("games", { name, sheet: `players: ${players}\nrules: ${rules}` }) : api("plays", { name, seats, rules })));
  await showGames();
});
byId("import").onchange = ({ target }) => attempt(async () => {
  for (const file of target.files) await api(`records?name=${encodeURIComponent(file.name.replace(/\.\w+$/, "").slice(0, 100))}`, file);
  await Promise.all([showGames(), showTournaments(day.id || undefined)]);
});

persist(() => Promise.all([showTournaments(), showGames()]));
