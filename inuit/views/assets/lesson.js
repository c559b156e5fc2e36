"use strict";
// Steps through frames. Nothing that lies ahead of the current frame is ever shown.

const AUTOPLAY_PAUSE = 2600;
const SWIPE = 50;

class Lesson {
  constructor(data) {
    this.data = data;
    this.scene = new Board(document, data.words);
    this.charts = ["points", "chances"].map((id) => new Chart(byId(id), (turn) => this.jump(turn)));
    this.pointed = [];
    this.listen();
    this.readAddress();
  }

  get frame() {
    return this.frames[this.index];
  }

  get asking() {
    return this.isOn("quiz") && this.frame.kind === "roll";
  }

  isOn(id) {
    return byId(id).getAttribute("aria-pressed") === "true";
  }

  switchTo(id, on) {
    byId(id).setAttribute("aria-pressed", on);
    if (id !== "auto") return;
    clearInterval(this.timer);
    if (on) this.timer = setInterval(() => (this.step(1) && !this.asking) || this.switchTo("auto", false), AUTOPLAY_PAUSE);
  }

  /** Follows the game itself (0) or one of its branches. */
  follow(branch) {
    const line = this.data.branches[branch - 1];
    this.branch = line ? branch : 0;
    this.frames = line ? [...this.data.frames.filter((it) => it.turn < line.from), ...line.frames] : this.data.frames;
    this.wholes = this.frames.flatMap((frame, index) => (frame.kind === "whole" ? [index] : []));
    this.rows = this.wholes.map((index) => make("button", { tabindex: -1, onclick: () => this.go(index) }));
    byId("turns").replaceChildren(...this.rows.map((row) => make("li", {}, row)));
    byId("slider").max = this.frames.slice(-1)[0].turn;
  }

  /** Takes a longer or mended game. Whoever was at the latest frame stays at the latest. */
  update(data) {
    const atEnd = this.index === this.frames.length - 1;
    this.data = data;
    this.follow(0);
    this.go(atEnd ? this.frames.length - 1 : Math.min(this.index, this.frames.length - 1), atEnd);
  }

  step(direction) {
    const stops = (frame) => frame.kind === "whole" || this.isOn("by-action") || (frame.kind === "roll" && this.isOn("quiz"));
    let index = this.index + direction;
    while (this.frames[index] && !stops(this.frames[index])) index += direction;
    if (this.frames[index]) this.go(index, direction > 0);
    return Boolean(this.frames[index]);
  }

  jump(turn) {
    const last = this.frames.filter((frame) => frame.turn <= Math.max(turn, 0)).length - 1;
    const roll = this.frames.findIndex((frame) => frame.turn === this.frames[last].turn && frame.kind === "roll");
    this.go(this.isOn("quiz") && roll >= 0 ? roll : last);
  }

  go(index, forwards = false) {
    const before = this.frames[this.index];
    if (this.frames[index].turn !== before?.turn) this.pointed = [];
    if (index !== this.index) this.switchTo("allowed", false);
    this.index = index;
    this.show();
    if (forwards && before !== this.frame && (this.frame.kind === "action" || before?.kind !== "action")) this.scene.walk(this.frame);
    this.writeAddress();
  }

  show() {
    const { frame, data, asking } = this;
    const hinted = asking && this.isOn("allowed");
    this.scene.show(frame);
    this.scene.mark("allowed", (hinted && frame.allowed) || []);
    this.scene.mark("pointed", this.pointed);
    this.scene.offer(() => asking, this.pointed);
    const place = frame.turn ? fill(data.words.turn, frame) : data.words.start;
    byId("where").textContent = this.branch ? `${data.branches[this.branch - 1].label} ${place}` : place;
    byId("rolled").textContent = frame.rolled ?? "";
    byId("say").textContent = frame.say;
    byId("described").textContent = this.scene.describe(frame, data.names);
    const remarks = hinted ? [["hint", frame.hint]] : frame.remarks ?? [];
    byId("remarks").replaceChildren(...remarks.map(([kind, text]) => make("li", { class: kind }, text)));
    document.body.classList.toggle("is-asking", asking);
    document.body.classList.toggle("in-branch", this.branch > 0);
    this.showControls();
    this.showTurns();
    this.showCharts();
  }

  showControls() {
    byId("ask").hidden = byId("allowed").hidden = !this.asking;
    byId("home").hidden = !this.branch;
    if (this.data.live) byId("live").hidden = this.index === this.frames.length - 1;
    byId("slider").value = this.frame.turn;
    byId("back").setAttribute("aria-disabled", this.index === 0);
    byId("next").setAttribute("aria-disabled", this.index === this.frames.length - 1);
    const last = this.data.frames.slice(-1)[0].turn;
    const offers = this.data.branches.flatMap((line, index) => {
      if (this.branch || Math.min(line.from, last) !== this.frame.turn) return [];
      return make("button", { class: "branch", onclick: () => this.enter(index + 1, line.from) }, line.label);
    });
    byId("branches").replaceChildren(...offers);
  }

  enter(branch, turn) {
    this.follow(branch);
    this.jump(turn);
    byId("next").focus();
  }

  showTurns() {
    const current = this.wholes.findIndex((index) => index >= this.index);
    this.rows.forEach((row, number) => {
      const index = this.wholes[number];
      const frame = this.frames[index];
      const isTurn = frame.seat !== null;
      const flags = [
        frame.remarks?.some(([kind]) => kind === "key") && `★ ${this.data.words.key}`,
        !this.branch && this.data.branches.some((line) => line.from === frame.turn) && this.data.words["what-if"],
      ].filter((flag) => flag && isTurn);
      const text = index <= this.index ? frame.say : this.data.names[frame.seat] ?? "…";
      row.replaceChildren(make("b", {}, isTurn ? frame.turn : ""), [text, ...flags].join(" · "));
      setAttribute(row, "aria-current", number === current ? "step" : null);
      row.tabIndex = number === current ? 0 : -1;
    });
    const [list, row] = [byId("turns"), this.rows[current]];
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }

  showCharts() {
    const turns = this.frames.slice(-1)[0].turn;
    const points = [];
    for (const frame of this.frames.slice(0, this.index + 1)) points[frame.turn] = frame.points;
    const top = Math.max(10, 5 * Math.ceil(Math.max(...points.flat()) / 5));
    const chances = this.data.chances.slice(0, this.frame.turn + (this.frame.kind === "whole"));
    byId("odds").hidden = this.branch > 0 || !chances.length;
    this.charts[0].show(points, turns, top, String);
    if (chances.length) this.charts[1].show(chances, turns, 1, (share) => `${100 * share}%`);
  }

  writeAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    for (const key of ["step", "branch", "quiz", "by-action"]) address.delete(key);
    address.set("turn", this.frame.turn);
    // Whoever is at the end of a live game comes back to its end, not to this turn.
    if (this.data.live && this.index === this.frames.length - 1) address.delete("turn");
    const first = this.frames.findIndex((frame) => frame.turn === this.frame.turn);
    if (this.frames[this.index + 1]?.turn === this.frame.turn) address.set("step", this.index - first);
    if (this.branch) address.set("branch", this.branch);
    for (const id of ["quiz", "by-action"]) if (this.isOn(id)) address.set(id, 1);
    // Browsers refuse this when it comes too often, as when a key is held down.
    try { history.replaceState(null, "", `#${address}`); } catch { /* The next step writes it. */ }
  }

  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const number = (key) => Math.max(0, parseInt(address.get(key), 10) || 0);
    for (const id of ["quiz", "by-action"]) this.switchTo(id, address.has(id));
    this.follow(number("branch"));
    if (this.data.live && !address.has("turn")) return this.go(this.frames.length - 1);
    const turn = Math.min(number("turn"), this.frames.slice(-1)[0].turn);
    const own = this.frames.flatMap((frame, index) => (frame.turn === turn ? [index] : []));
    this.go(address.has("step") || !address.has("turn") ? own[number("step")] ?? own.slice(-1)[0] : own.slice(-1)[0]);
  }

  listen() {
    byId("next").onclick = () => this.step(1);
    byId("back").onclick = () => this.step(-1);
    byId("home").onclick = () => this.enter(0, this.data.branches[this.branch - 1].from);
    byId("slider").oninput = (event) => this.jump(Number(event.target.value));
    for (const id of ["quiz", "by-action", "auto", "allowed"]) {
      byId(id).onclick = () => {
        this.switchTo(id, !this.isOn(id));
        this.go(this.index);
      };
    }
    this.scene.onHole = (hole) => {
      this.pointed = this.pointed.includes(hole) ? this.pointed.filter((it) => it !== hole) : [...this.pointed, hole];
      this.show();
    };
    addEventListener("hashchange", () => this.readAddress());
    addEventListener("keydown", (event) => this.onKey(event));
    const ice = document.querySelector(".ice");
    ice.addEventListener("pointerdown", (event) => (this.touchedAt = event.clientX));
    ice.addEventListener("pointerup", (event) => {
      const moved = event.clientX - this.touchedAt;
      if (event.pointerType === "touch" && Math.abs(moved) > SWIPE) this.step(-Math.sign(moved));
    });
  }

  onKey(event) {
    const [next, back] = [() => this.step(1), () => this.step(-1)];
    const action = {
      ArrowRight: next, ArrowDown: next, PageDown: next,
      ArrowLeft: back, ArrowUp: back, PageUp: back,
      " ": event.target === document.body && next,
      Home: () => this.go(0),
      End: () => this.go(this.frames.length - 1),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
