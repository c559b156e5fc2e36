// One scribe with several tabs, on a bad network.
//
// The scribe copies a generated game, makes mistakes and mends them. `meant` is what she believes
// the record to be. Every tab must always be at her next turn, and the record must come to be hers.

import assert from "node:assert/strict";
import { Session } from "../../../inuit/web/scribe/session.js";
import { lastUndoable, takeBack } from "../../../inuit/web/scribe/undo.js";
import { Store } from "../../../inuit/web/shared/store.js";
import { FakeStorage } from "../fakes.js";
import { Network } from "./network.js";
import { Chance, inBackground, serviceFor, tell } from "./story.js";

const TOO_MANY = 999;

class Story {
  storage = new FakeStorage();
  tabs = [];
  meant = [];
  /** The line as it was, if the last thing that she did was to change it. */
  changed = null;

  constructor({ seed, key, game, original }) {
    this.random = new Chance(seed);
    const [service, owner] = [key, original.key].map(serviceFor);
    Object.assign(this, { game, original, service, owner });
    this.network = new Network(this.service);
  }

  async run() {
    const [start, ...turns] = await linesOf(this.owner, this.original.game);
    this.turns = turns;
    await new Session(this.service, new Store(this.storage), "link", () => {}).start(null);
    this.openTab();
    await this.calm();
    await this.tapAll(start.actions.map((it) => (scribe) => scribe.tapHole(it.holes[0])));
    this.finish(0);
    while (this.meant.length < turns.length) await this.goOn();
    while (this.wrong >= 0) await this.mend();
    await this.calm();
    assert.deepEqual(await linesOf(this.service, this.game), [start, ...turns]);
    assert.deepEqual(this.tabs[0].session.writes, []);
  }

  get scribe() {
    return this.tabs[this.random.below(this.tabs.length)].session.scribe;
  }

  /** The first turn that was tapped wrongly and is not mended yet. */
  get wrong() {
    return this.meant.findIndex((line, at) => line !== this.turns[at]);
  }

  /** A change back to a catch that no sea holds would rightly be refused. */
  get mayUndo() {
    return !this.changed?.actions.some((it) => it.catch?.[0] === TOO_MANY);
  }

  openTab() {
    const tab = {};
    tab.session = new Session(this.network.connect(tab), new Store(this.storage), "link", () => {});
    this.tabs.push(tab);
    return tab;
  }

  async goOn() {
    const right = this.turns[this.meant.length];
    if (this.meant.length && this.mayUndo && this.random.happens("undos", 8)) this.undo();
    else if (this.wrong >= 0 && (this.meant.length > this.wrong + 3 || !this.random.below(3))) {
      await this.mend();
    } else if (this.random.happens("wrong turns that are undone", 6)) {
      this.scribe.pass("unseen");
      this.changed = null;
      this.meant.push({ ...right, kind: "unseen", white: null, blue: null, actions: [] });
      await this.weather();
      this.undo();
    } else {
      const line = (this.wrong < 0 && this.random.below(5) && this.mistapped(right)) || right;
      await this.tapAll(tapsFor(line));
      this.finish(line.turn);
      this.meant.push(line);
      this.changed = null;
      this.random.happens("turns");
    }
    await this.weather();
    for (const { session } of this.tabs) {
      const { turn, seat } = session.scribe.draft.line;
      assert.equal(turn, this.meant.length + 1);
      assert.equal(session.scribe.news, null);
      assert.equal(seat, this.turns[turn - 1]?.seat ?? seat);
    }
    if (!this.scribe.writes.length && this.random.happens("looks at All saved")) {
      assert.deepEqual((await linesOf(this.service, this.game)).slice(1), this.meant);
    }
  }

  /** A catch that is too small, which is legal; or one that no sea holds, which is refused. */
  mistapped(line) {
    const at = line.actions.findIndex((it) => it.catch?.some(Boolean));
    if (at < 0) return null;
    const fish = this.random.happens("refused turns", 3) ? [TOO_MANY, 0] : [0, 0];
    return { ...line, actions: line.actions.with(at, { ...line.actions[at], catch: fish }) };
  }

  async mend() {
    const [wrong, right] = [this.meant[this.wrong], this.turns[this.wrong]];
    const at = wrong.actions.findIndex((it, index) => it !== right.actions[index]);
    await this.tapAll([
      (scribe) => scribe.open(scribe.overview.rows.find((it) => it.line.turn === right.turn).id),
      (scribe) => scribe.tapPart(at),
      (scribe) => scribe.tapCatch(right.actions[at].catch),
      (scribe) => scribe.finish("mistap"),
    ]);
    this.meant[this.wrong] = right;
    this.changed = wrong;
    this.random.happens("mended turns");
    await this.weather();
    if (this.mayUndo && this.random.happens("undone changes", 2)) this.undo();
  }

  undo() {
    const { scribe } = this;
    takeBack(scribe, lastUndoable(scribe), false);
    if (this.changed) this.meant[this.changed.turn - 1] = this.changed;
    else this.meant.pop();
    this.changed = null;
  }

  async tapAll(taps) {
    for (const [index, tap] of taps.entries()) {
      if (index && !this.random.below(3)) await this.weather();
      const { scribe } = this;
      tap(scribe);
      inBackground(scribe.session.work());
    }
    if (this.random.below(2)) await this.weather();
  }

  /** Taps Done, unless the turn has saved itself. */
  finish(turn) {
    const { scribe } = this;
    if (scribe.draft.line.turn === turn) scribe.finish();
    inBackground(scribe.session.work());
  }

  /** What the network and the browser do between two taps. */
  async weather() {
    const { network, random, tabs } = this;
    if (network.isDown ? !random.below(8) : this.random.happens("drops", 16)) {
      network.isDown = !network.isDown;
    }
    if (this.random.happens("reloads", 12)) {
      tabs.splice(random.below(tabs.length), 1)[0].isClosed = true;
      inBackground(this.openTab().session.load());
    }
    if (tabs.length < 3 && this.random.happens("further tabs", 25)) this.openTab();
    inBackground(this.scribe.session[random.below(3) ? "work" : "load"]());
    for (let steps = random.below(24); steps; steps -= 1) await network.step(random, true);
  }

  /** A good network, until all is quiet. */
  async calm() {
    this.network.isDown = false;
    for (const _round of [1, 2]) {
      for (const { session } of this.tabs) inBackground(session.load());
      await this.network.rest(this.random);
    }
  }
}

function tapsFor({ white, blue, actions }) {
  return [
    (scribe) => scribe.tapDie("white", white),
    ...(blue ? [(scribe) => scribe.tapDie("blue", blue)] : []),
    ...actions.flatMap(({ verb, holes, catch: fish }) => [
      (scribe) => scribe.tapVerb(verb),
      ...holes.map((hole) => (scribe) => scribe.tapHole(hole)),
      ...(fish ? [(scribe) => scribe.tapCatch(fish)] : []),
    ]),
  ];
}

async function linesOf(service, game) {
  return (await service.get(`games/${game}/entries`)).entries.map((entry) => entry.line);
}

await tell(Story);
