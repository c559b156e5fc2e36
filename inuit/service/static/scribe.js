"use strict";
// A scribe's taps become a line of a sheet. The service says what is legal, and judges the line.

const ALL_VERBS = { drop: ["melt", "refreeze"], crystal: ["freeze", "thaw"], choose: ["fish", "hack", "move"] };

class Scribe {
  constructor() {
    this.pad = new Pad((verb, hole) => this.tap(verb, hole), false);
    listenToForms(this);
  }

  get draft() {
    return { white: null, blue: this.dice.blue.length ? null : "", actions: [], dip: null, ...this.outbox.draft };
  }

  /** Whether the next line is the start, or goes on with a turn whose roll is recorded. */
  get phase() {
    if (this.outbox.writes.length) return "turn";
    return !this.position.started ? "start" : this.position.roll ? "rest" : "turn";
  }

  get line() {
    const { white, blue, actions } = this.draft;
    const opening = { start: "start:", rest: "", turn: [white, blue].filter(Boolean).join("+") }[this.phase];
    return [opening, ...actions].join(" ").trim();
  }

  get hasRoll() {
    return this.phase !== "turn" || (this.draft.white !== null && this.draft.blue !== null);
  }

  async follow(game, stop) {
    const path = `games/${game}`;
    const take = async (position) => {
      if (this.position?.id === game && position.events < this.position.events) return;
      await this.pad.mount(position);
      this.position = position;
      this.show();
    };
    const load = async () => {
      const [position, dice] = await Promise.all([api(path), api(`${path}/dice`)]);
      if (this.outbox?.game !== game) {
        const saved = (latest) => latest.events >= this.position.events && latest.id === this.position.id && (this.position = latest);
        this.outbox = new Outbox(game, saved, () => this.show());
      }
      this.dice = dice;
      await take(position);
      this.outbox.send();
      return position.events;
    };
    await follow(path, load, (news) => take(news.position), stop);
  }

  edit(change) {
    this.outbox.draft = change && { ...this.draft, ...change };
    this.outbox.keep();
  }

  tap(verb, hole) {
    if (verb === "fish") this.edit({ dip: hole });
    else this.edit({ actions: [...this.draft.actions, verb === "place" ? hole : `${verb} ${hole}`] });
  }

  caught(fish) {
    this.edit({ actions: [...this.draft.actions, `fish ${this.draft.dip}=${fish.replace("0b0s", "0")}`], dip: null });
  }

  back() {
    const { dip, actions } = this.draft;
    this.edit(dip ? { dip: null } : actions.length ? { actions: actions.slice(0, -1) } : null);
  }

  finish() {
    const { ruling, note } = this.draft;
    const line = [this.line || this.position.roll.symbol, ruling && `! ${ruling}`, note && `# ${note}`].filter(Boolean).join(" ");
    this.outbox.draft = null;
    this.send(line);
  }

  send(line) {
    this.write("turns", { line });
  }

  write(route, body) {
    this.outbox.add(route, body, this.position.head);
  }

  show() {
    const { position, draft, outbox, hasRoll } = this;
    const waiting = outbox.writes.length;
    const over = Boolean(position.end) && !outbox.draft && !waiting;
    byId("pad").hidden = false;
    byId("state").textContent = position.end || !position.started ? position.state : `${position.turn + 1}. ${position.next}`;
    byId("saved").textContent = waiting ? fill(WORDS.unsaved, { n: waiting }) : WORDS.saved;
    byId("saved").className = waiting ? "unsaved" : "";
    byId("queue").replaceChildren(...outbox.writes.map(({ route, body }) => make("li", {}, make("code", {}, body.line ?? route))));
    byId("draft").textContent = [this.line, draft.dip && `${draft.dip}=?`, draft.ruling && `! ${draft.ruling}`].filter(Boolean).join(" ");
    byId("last").textContent = position.latest.at(-1);
    byId("head").textContent = position.end && !waiting ? shortHead(position.head) : "";
    byId("white").hidden = byId("blue").hidden = hasRoll || over;
    byId("catches").hidden = !draft.dip;
    byId("verbs").hidden = !hasRoll || Boolean(draft.dip);
    byId("done").hidden = over;
    byId("done").disabled = !hasRoll || Boolean(draft.dip);
    byId("back").disabled = !outbox.draft;
    byId("declare").hidden = !over || position.declared;
    this.showDice();
    this.showRefusal();
    this.showBoard();
  }

  showDice() {
    const picture = (name) => make("svg", { class: "icon", viewBox: "-34 -34 68 68", "aria-hidden": "true" }, make("use", { href: `#${name}` }));
    for (const die of ["white", "blue"]) {
      byId(die).replaceChildren(...[...new Set(this.dice[die])].map((face) => {
        const parts = face.split(/[ +]/);
        const label = parts.map((part) => WORDS[part] ?? part).join(" ");
        const drawn = parts.map((part) => (part in WORDS ? picture(die === "white" ? `sign-${part}` : part) : part));
        const pressed = String(this.draft[die] === face);
        return make("button", { "data-face": face, "aria-label": label, "aria-pressed": pressed, onclick: () => this.edit({ [die]: face }) }, ...drawn);
      }));
    }
  }

  showRefusal() {
    const [form, { refusal, writes }] = [byId("refused"), this.outbox];
    if (refusal && form.hidden) form.elements.line.value = writes[0].body.line ?? writes[0].route;
    form.hidden = !refusal;
    byId("refusal").textContent = refusal ?? "";
  }

  /** Every verb that the roll could mean can be tapped at once; the lights follow when they come. */
  async showBoard() {
    const { pad, position, line, hasRoll, phase } = this;
    const roll = phase === "rest" ? `${position.roll.symbol} ${position.roll.sign}` : `${this.draft.white} ${this.draft.blue}`;
    const words = phase === "start" ? ["place"] : roll.split(/[ +]/).filter((word) => word in WORDS);
    const verbs = hasRoll ? words.flatMap((word) => ALL_VERBS[word] ?? word) : [];
    const unlit = Object.fromEntries(verbs.map((verb) => [verb, []]));
    const asked = (this.asked = Symbol());
    if (!hasRoll || !this.draft.actions.length) pad.scene.show(position.legal.scene);
    pad.offer(unlit);
    if (!hasRoll || this.outbox.writes.length) return;
    try {
      const legal = await api(`games/${position.id}/legal?line=${encodeURIComponent(line)}`);
      if (asked !== this.asked) return;
      notify();
      pad.scene.show(legal.scene);
      pad.offer({ ...unlit, ...legal.actions });
    } catch (error) {
      if (error instanceof Refusal && asked === this.asked) notify(error.message);
    }
  }
}

/** A table's link follows that table from round to round. */
function followTable(scribe, me) {
  const path = `tournaments/${me.tournament}`;
  let [game, stop] = [];
  const show = (tournament) => {
    const table = tournament.latest?.tables[me.place - 1];
    byId("begin").hidden = !table || Boolean(table.game);
    if (table?.game) {
      if (table.trouble) notify(table.trouble);
      if (game === table.game.id) return;
    }
    stop?.abort();
    [game, stop] = [table?.game?.id, new AbortController()];
    byId("table").hidden = !game;
    if (game) return void scribe.follow(game, stop.signal);
    byId("pad").hidden = true;
    const players = table?.players.map((player) => player.label).join(", ");
    byId("state").textContent = table ? `${fill(WORDS.table, table)}: ${players}` : WORDS.waiting;
  };
  byId("begin").onclick = () => attempt(async () => show(await api(`${path}/tables/${me.place}/game`, {})));
  const load = async () => {
    const tournament = await api(path);
    show(tournament);
    return tournament.events;
  };
  return follow(path, load, oneAtATime(load));
}

persist(async () => {
  const me = await api("me");
  const scribe = new Scribe();
  await (me.tournament ? followTable(scribe, me) : scribe.follow(me.game ?? ADDRESS.get("game")));
});
