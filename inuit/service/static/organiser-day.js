"use strict";
// The organiser's view of one tournament: tables, standings and check-in.

const PRESENCES = ["present", "absent", "sitting-out", "withdrawn"];

class Day {
  constructor() {
    this.refresh = oneAtATime(() => this.load());
    byId("seat").onclick = () => attempt(() => this.seat({}));
    byId("again").onclick = () => attempt(() => this.seat({ again: true }));
    byId("final").onclick = () => attempt(() => this.seat({ final: true }));
    byId("rounds").onchange = ({ target }) => {
      this.round = Number(target.value) === this.tournament.rounds ? null : target.value;
      this.refresh();
    };
    onSubmit(byId("swap"), ({ one, other }) => this.seat({ swap: [Number(one), Number(other)] }));
    onSubmit(byId("late"), (entrant, form) => this.write("entrants", entrant).then(() => form.reset()));
    onSubmit(byId("amend").querySelector("form"), (entrant) => {
      byId("amend").close();
      return this.write("entrants", entrant);
    });
    byId("all-absent").onclick = () => attempt(() => this.presence(this.tournament.entrants.filter((it) => it.presence === "present"), "absent"));
    for (const it of document.querySelectorAll("[data-print]")) {
      it.onclick = () => attempt(() => fetchFile(`${this.path}/printouts/${it.dataset.print}${this.round ? `?round=${this.round}` : ""}`));
    }
    byId("cards").onclick = () => attempt(() => fetchFile(`${this.path}/cards`, { body: {} }));
    byId("wall").onclick = () => attempt(() => handOut([byId("wall").textContent, { role: "watcher", tournament: this.id }]));
    byId("archive").onclick = () => attempt(() => fetchFile(`records/${this.id}/export?format=archive`, { saveAs: "tournament.zip" }));
    byId("audit").onclick = () => attempt(async () => {
      const { ok, findings } = await api(`records/${this.id}/audit`);
      showDialog(byId("audit").textContent, ...paragraphs([...(ok ? [WORDS["audit-ok"]] : []), ...findings.map((it) => it.message)]));
    });
  }

  open(id) {
    this.stop?.abort();
    Object.assign(this, { id, path: `tournaments/${id}`, round: null, tournament: null, stop: new AbortController() });
    byId("day").hidden = !id;
    byId("opening").hidden = Boolean(id);
    if (id) follow(this.path, () => this.load(), () => void this.refresh(), this.stop.signal);
  }

  async load() {
    const { id, path, round } = this;
    const [tournament, standings, earlier] = await Promise.all([api(path), api(`${path}/standings`), round && api(`${path}/rounds/${round}`)]);
    if (id === this.id && tournament.events >= (this.tournament?.events ?? 0)) {
      this.tournament = tournament;
      this.showRound(earlier || tournament.latest);
      this.showStandings(standings);
      this.showEntrants();
    }
    return tournament.events;
  }

  /** One write at a time, so that quick clicks each name the head that the last one left. */
  write(route, body) {
    const send = async () => {
      try {
        return (this.tournament = await api(`${this.path}/${route}`, { ...body, head: this.tournament.head }));
      } finally {
        await this.load();
      }
    };
    return (this.writing = (this.writing ?? Promise.resolve()).then(send, send));
  }

  seat(how) {
    this.round = null;
    return this.write("rounds", how);
  }

  presence(entrants, presence) {
    return this.write("presence", { entrants: entrants.map((it) => it.entrant), presence });
  }

  showRound(round) {
    const numbers = Array.from({ length: this.tournament.rounds }, (_, index) => index + 1);
    redraw(byId("rounds"), numbers, String, (number) => make("option", { value: number }, fill(WORDS.round, { round: number })));
    byId("rounds").value = round?.round;
    byId("rounds").hidden = byId("swap").hidden = byId("again").hidden = byId("final").hidden = !round;
    byId("unmet").replaceChildren(...(round?.unmet ?? []).map((wish) => make("li", {}, wish.message)));
    const tables = round?.tables ?? [];
    redraw(byId("tables"), tables, (it) => JSON.stringify([this.id, round.round, it.players, it.fish]), (it) => this.tableForm(round.round, it));
    tables.forEach((table, index) => {
      const progress = table.game && !table.fish ? `${fill(WORDS.turn, table.game)}: ${table.game.legal.scene.points.join(" ")}` : WORDS["no-result"];
      const [status, trouble] = byId("tables").children[index].querySelectorAll("small");
      status.textContent = table.kind ? WORDS[table.kind] : progress;
      trouble.textContent = table.trouble ?? (table.disputed ? WORDS.disputed : "");
    });
  }

  tableForm(round, table) {
    const title = fill(WORDS.table, table);
    const scores = table.players.map((player, seat) => make("label", {}, player.label,
      make("input", { name: `seat${seat}`, type: "number", min: 0, required: "", value: table.fish?.[seat] ?? null })));
    const reason = make("input", { name: "reason", placeholder: WORDS.reason, "aria-label": WORDS.reason, required: "" });
    const link = button(WORDS.scribe, () => handOut([title, { role: "scribe", tournament: this.id, place: table.table }]));
    const form = make("form", { class: table.fish ? "done" : "", "aria-label": title },
      make("h3", {}, title, " ", make("small")), make("small", { class: "warnings" }), ...scores, table.fish ? reason : "",
      make("div", { class: "row" }, make("button", { class: table.fish ? "" : "main" }, WORDS[table.fish ? "correct" : "save"]), link));
    onSubmit(form, async ({ reason: why, ...points }) => {
      const { moved } = await this.write("results", { round, table: table.table, points: Object.values(points).map(Number), reason: why });
      if (why) showDialog(title, ...paragraphs(moved.length ? moved.map((it) => it.message) : [WORDS["no-move"]]));
    });
    return form;
  }

  showStandings({ rows, standings }) {
    redraw(byId("standings"), rows, (cells, index) => JSON.stringify([cells, standings[index - 1]?.entrant]), (cells, index) => {
      if (!index) return make("tr", {}, ...cells.map((cell) => make("th", {}, cell)));
      const explain = async () => {
        const { explanation } = await api(`${this.path}/standings?explain=${standings[index - 1].entrant}`);
        showDialog(cells[1], ...paragraphs(explanation));
      };
      return make("tr", {}, ...cells.map((cell, column) => make("td", {}, column === 1 ? button(cell, explain) : cell)));
    });
  }

  showEntrants() {
    const { entrants } = this.tournament;
    for (const select of byId("swap").querySelectorAll("select")) {
      redraw(select, entrants, (it) => it.label, (it) => make("option", { value: it.entrant }, it.label));
    }
    redraw(byId("entrants"), entrants, (it) => JSON.stringify(it), (entrant) => {
      const options = PRESENCES.map((it) => make("option", { value: it, selected: it === entrant.presence }, WORDS[it]));
      const presence = make("select", { "aria-label": entrant.label, onchange: () => attempt(() => this.presence([entrant], presence.value)) }, ...options);
      const amend = () => {
        for (const input of byId("amend").querySelectorAll("input")) input.value = entrant[input.name] ?? "";
        byId("amend").showModal();
      };
      const pinned = () => attempt(() => this.write("pins", { entrant: entrant.entrant, table: Number(pin.value) || null }));
      const pin = make("input", { type: "number", min: 1, value: entrant.pin, title: WORDS.pin, "aria-label": `${entrant.label}: ${WORDS.pin}`, placeholder: WORDS["any-table"], onchange: pinned });
      return make("li", { class: entrant.presence }, make("span", { class: "grow" }, button(entrant.label, amend)), presence, pin);
    });
  }
}

/** Draws anew only the children whose item has changed, so that nothing half typed is lost. */
function redraw(parent, items, keyOf, draw) {
  items.forEach((item, index) => {
    const [key, old] = [keyOf(item, index), parent.children[index]];
    if (old?.drawnFor === key) return;
    const fresh = Object.assign(draw(item, index), { drawnFor: key });
    if (old) old.replaceWith(fresh);
    else parent.append(fresh);
  });
  while (parent.children.length > items.length) parent.lastChild.remove();
}
