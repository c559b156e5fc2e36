// Two scribes in a hurry on one link, each on a bad network of her own.
//
// Each looks at her screen, and taps some time later without looking again. Every line has a note
// of its own, by which the story knows who meant it for which turn and child.

import assert from "node:assert/strict";
import { applyRemedy, remediesFor, savedInstead } from "../../../inuit/web/scribe/remedies.js";
import { Session } from "../../../inuit/web/scribe/session.js";
import { lastUndoable, undoAsAsked } from "../../../inuit/web/scribe/undo.js";
import { Store } from "../../../inuit/web/shared/store.js";
import { FakeStorage } from "../fakes.js";
import { Network } from "./network.js";
import { Chance, inBackground, serviceFor, tell } from "./story.js";

const STEPS = 70;

class Phone {
  storage = new FakeStorage();
  /** The notes of the lines that she has seen and chosen to take back, replace or discard. */
  givenUp = new Set();
  /** How long the record was when she last took note of the other's work, and after that work. */
  noted = 0;
  lastByOther = 0;

  constructor(story, service) {
    const post = (path, body) => service.post(path, body).finally(() => story.check(this));
    this.network = new Network({ get: (path) => service.get(path), post });
  }

  reload() {
    if (this.tab) this.tab.isClosed = true;
    this.tab = {};
    const backend = this.network.connect(this.tab);
    this.session = new Session(backend, new Store(this.storage), "link", () => {});
    inBackground(this.session.load());
  }

  /** What she sees before she acts. */
  look() {
    const { scribe } = this.session;
    if (scribe.isWatching) {
      this.noted = scribe.record.events;
      scribe.takeNote();
    }
    return scribe;
  }

  press(change) {
    change();
    this.session.open(null);
    inBackground(this.session.work());
  }
}

class Story {
  /** For each note, its author, and the turn and seat that were on her screen. */
  meant = new Map();
  everStored = new Set();

  constructor({ seed, key, game }) {
    Object.assign(this, { game, service: serviceFor(key), chance: new Chance(seed) });
    this.phones = [0, 1].map(() => new Phone(this, this.service));
  }

  async run() {
    this.stored = await this.service.get(`games/${this.game}/entries`);
    for (const phone of this.phones) {
      await new Session(this.service, new Store(phone.storage), "link", () => {}).start(null);
      phone.reload();
    }
    await this.calm();
    for (let step = 0; step < STEPS; step += 1) {
      // Both look first, so that they often have the same in mind.
      const acting = this.phones.filter(() => this.chance.below(3));
      for (const act of acting.map((phone) => this.decide(phone))) {
        await this.weather();
        act();
      }
      await this.weather();
      if (this.chance.happens("calms", 10)) await this.calm();
    }
    for (await this.calm(); this.phones.some((it) => it.session.writes.length); await this.calm()) {
      for (const phone of this.phones) this.mend(phone, "discard")?.();
    }
    for (const [note, { phone }] of this.meant) {
      assert.ok(this.everStored.has(note) || phone.givenUp.has(note), `${note} is gone untold.`);
    }
  }

  /** Gives the taps with which she goes on from what she sees now. */
  decide(phone) {
    const { chance } = this;
    const scribe = phone.look();
    const mending = chance.below(3) > 0 && this.mend(phone);
    if (mending) return mending;
    const turns = scribe.overview.rows.slice(1);
    if (turns.length && chance.happens("undos", 5)) return this.undo(phone, scribe);
    if (turns.length && chance.happens("changes", 3)) {
      // Mostly the last turn, so that both often change the same one.
      const { id, line } = chance.below(3) ? turns.at(-1) : chance.among(turns);
      scribe.open(id);
      phone.givenUp.add(line.note);
      return () => phone.press(() => this.finish(phone, scribe, line));
    }
    const { line } = scribe.draft;
    if (chance.happens("menus", 3)) {
      phone.session.open({ name: "menu" });
      const pass = () => scribe.pass("unseen");
      return () => phone.press(() => [scribe.amend({ note: this.note(phone, line) }), pass()]);
    }
    return () => {
      scribe.tapDie("white", { picture: "hack", dots: 1 });
      scribe.tapDie("blue", { picture: null, dots: 1 });
      if (scribe.hasBegun) phone.press(() => this.finish(phone, scribe, line));
      else assert.ok(scribe.isWatching && chance.happens("taps that a watching phone ignores"));
    };
  }

  undo(phone, scribe) {
    const asked = lastUndoable(scribe);
    phone.givenUp.add(asked.row.line.note);
    phone.session.open({ name: "undo" });
    return () => phone.press(() => undoAsAsked(scribe, asked, false));
  }

  finish(phone, scribe, seen) {
    scribe.amend({ note: this.note(phone, seen) });
    scribe.finish("why");
  }

  note(phone, { turn, seat }) {
    const note = `note ${this.meant.size}`;
    this.meant.set(note, { phone, turn, seat });
    return note;
  }

  /** Gives the tap that answers the question about a refused write, if there is one. */
  mend(phone, wanted) {
    const { scribe } = phone.session;
    const write = scribe.writes.find((it) => it.refusal);
    if (!write) return null;
    const offered = remediesFor(scribe, write).filter((it) => it !== "fill");
    if (offered.includes("overwrite")) offered.push("overwrite", "overwrite"); // The riskier way.
    const [remedy, saved] = [wanted ?? this.chance.among(offered), savedInstead(scribe, write)];
    this.chance.happens(`${write.refusal.code}: ${remedy}`);
    phone.givenUp.add(remedy === "overwrite" ? saved.line.note : write.line.note);
    return () => {
      const now = scribe.queue.get(write.id);
      phone.press(() => now?.refusal && applyRemedy(scribe, now, remedy, "why", saved));
    };
  }

  /** After each request of a phone, sees that it has done only what its scribe saw and meant. */
  async check(phone) {
    const [was, now] = [this.stored, await this.service.get(`games/${this.game}/entries`)];
    this.stored = now;
    if (now.head !== was.head) this.phones.find((it) => it !== phone).lastByOther = now.events;
    const notes = now.entries.slice(1).map(({ line: { note, turn, seat } }) => {
      const meant = this.meant.get(note);
      assert.deepEqual([turn, seat], [meant.turn, meant.seat], `${note} was for another turn.`);
      this.everStored.add(note);
      return note;
    });
    for (const { line } of was.entries.slice(1)) {
      assert.ok(notes.includes(line.note) || phone.givenUp.has(line.note), `${line.note} is lost.`);
    }
  }

  async weather() {
    const { chance } = this;
    for (const { network, session } of this.phones) {
      if (network.isDown ? !chance.below(5) : chance.happens("drops", 25)) {
        network.isDown = !network.isDown;
      }
      inBackground(chance.below(2) ? session.work() : session.load({}));
    }
    for (let steps = chance.below(24); steps; steps -= 1) {
      await chance.among(this.phones).network.step(chance, true);
    }
  }

  /** A good network until all is quiet. Then each has been told of all that the other did. */
  async calm() {
    for (const phone of [...this.phones, ...this.phones]) {
      phone.network.isDown = false;
      if (this.chance.happens("reloads", 4)) phone.reload();
      inBackground(phone.session.load());
      await phone.network.rest(this.chance);
    }
    for (const { session, noted, lastByOther } of this.phones) {
      const { news, record } = session.scribe;
      assert.ok(news || lastByOther <= noted || lastByOther > record.events, "She was not told.");
    }
  }
}

await tell(Story);
