// Two organisers at one round, on bad networks. In every other story they use two tabs of a browser.
//
// Each looks at her screen, and presses some time later without looking again. No number is typed
// twice, so the story knows for which child each was meant.

import assert from "node:assert/strict";
import { Desk } from "../../../inuit/web/desk/desk.js";
import { hasFields, nameOf, pointsIn } from "../../../inuit/web/desk/slips.js";
import { Refusal } from "../../../inuit/web/shared/backend.js";
import { Store } from "../../../inuit/web/shared/store.js";
import { FakeStorage } from "../fakes.js";
import { Network } from "./network.js";
import { Chance, inBackground, serviceFor, tell } from "./story.js";

const STEPS = 80;
const TABLES = [1, 2, 3];

class Organiser {
  tabStorage = new FakeStorage();
  /** What she last typed for each child at each table, unless she has thrown it away. */
  typed = new Map();
  /** The numbers that were on her screen when she saved them; and when she chose to replace them. */
  saved = new Set();
  givenUp = new Set();

  constructor(story, service, storage) {
    const post = (path, body) => service.post(path, body).finally(() => story.check(this));
    this.network = new Network({ get: (path) => service.get(path), post });
    Object.assign(this, { story, storage });
  }

  async reload() {
    if (this.tab) this.tab.isClosed = true;
    this.tab = {};
    const { service, tournament } = this.story;
    const stores = [this.storage, this.tabStorage].map((it) => new Store(it));
    this.desk = new Desk(this.network.connect(this.tab), ...stores, () => 0);
    this.desk.tournaments = [{ id: tournament, tied_to: [] }];
    this.desk.go({ tournament, step: "round-1" });
    this.desk.day.take(await service.get(this.desk.day.path));
  }

  /** A table's card, as the desk draws it. */
  card(number) {
    const { day, slips } = this.desk;
    const table = day.table(1, number);
    slips.dropSaved(table);
    const fields = hasFields(table) ? slips.fieldsOf(table).points : [];
    const send = this.desk.change(table, () => day.table(1, number));
    return { table, fields, leftOver: slips.leftOver(table), send };
  }
}

class Story {
  /** The entrant beside whom each number was typed. */
  meantFor = [];
  everStored = new Set();

  constructor({ seed, keys, tournament }) {
    const [service, ...ofDesks] = keys.map(serviceFor);
    Object.assign(this, { tournament, service, chance: new Chance(seed) });
    const storage = new FakeStorage();
    this.desks = [storage, seed % 2 ? storage : new FakeStorage()].map(
      (it, at) => new Organiser(this, ofDesks[at], it),
    );
  }

  async run() {
    this.stored = await this.tables();
    for (const organiser of this.desks) await organiser.reload();
    for (let step = 0; step < STEPS; step += 1) {
      const number = this.chance.among(TABLES);
      for (const act of this.desks.map((it) => this.decide(it, it.card(number)))) {
        await this.weather();
        act();
      }
      await this.weather();
      for (const organiser of this.desks) {
        if (this.chance.happens("reloads", 25)) await organiser.reload();
        this.checkTyped(organiser);
      }
    }
  }

  /** Gives the press with which she goes on from what she sees now. */
  decide(organiser, { table, fields, leftOver, send }) {
    const { chance } = this;
    const { slips } = organiser.desk;
    const ask = (...change) => inBackground(send(...change).catch((error) => this.refused(error)));
    if (Object.keys(leftOver).length && chance.happens("left over and discarded", 3)) {
      for (const entrant of Object.keys(leftOver))
        organiser.typed.delete(`${table.table} ${entrant}`);
      return () => slips.drop(nameOf(table), leftOver);
    }
    if (table.slip) {
      for (const points of table.slip) organiser.givenUp.add(points);
      const at = { round: 1, table: table.table, reason: "why" };
      if (!chance.happens("corrections", 3)) return () => ask("clearings", at);
      const points = table.players
        .map((it, seat) => Number(leftOver[it.entrant] ?? table.slip[seat]))
        .with(0, this.numberFor(table.players[0]));
      for (const it of points) organiser.saved.add(it);
      slips.type(table, 0, `${points[0]}`);
      organiser.typed.set(`${table.table} ${table.players[0].entrant}`, points[0]);
      const correct = () => send("results", { ...at, points, corrects: true });
      return () => inBackground(slips.handIn(table, correct).catch((error) => this.refused(error)));
    }
    if (chance.happens("swaps", 4)) {
      const other = organiser.card(chance.among(TABLES)).table;
      const swap = [table, other].map((it) => chance.among(it.players).entrant);
      return () => ask("rounds", { swap });
    }
    const shown = fields.map((text, seat) => {
      if (text && chance.below(6)) return text;
      const [who, typed] = [table.players[seat], `${this.numberFor(table.players[seat])}`];
      slips.type(table, seat, typed);
      organiser.typed.set(`${table.table} ${who.entrant}`, Number(typed));
      return typed;
    });
    if (!chance.happens("slips", 2)) return () => {};
    for (const points of pointsIn(shown)) organiser.saved.add(points);
    return () => inBackground(slips.save(table, send));
  }

  numberFor({ entrant }) {
    return this.meantFor.push(entrant) - 1;
  }

  refused(error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "stale") this.chance.happens("stale changes");
  }

  async tables() {
    return (await this.service.get(`tournaments/${this.tournament}`)).latest.tables;
  }

  /** After each request of a desk, sees that it has done only what its organiser saw and meant. */
  async check(organiser) {
    const [was, now] = [this.stored, await this.tables()];
    this.stored = now;
    for (const [at, { slip, players }] of now.entries()) {
      const before = was[at].slip ?? [];
      if (`${before}` === `${slip ?? ""}`) continue;
      for (const points of before) assert.ok(organiser.givenUp.has(points), `${points} is lost.`);
      for (const [seat, points] of (slip ?? []).entries()) {
        assert.ok(organiser.saved.has(points), `${points} was not on her screen.`);
        assert.equal(players[seat].entrant, this.meantFor[points], `${points} is another's.`);
        this.everStored.add(points);
      }
    }
  }

  /** All that she typed has been stored, or is still in its field, or is shown as not saved. */
  checkTyped(organiser) {
    const cards = TABLES.map((number) => organiser.card(number));
    const shown = cards.flatMap((it) => [...it.fields, ...Object.values(it.leftOver)]);
    for (const points of organiser.typed.values()) {
      assert.ok(this.everStored.has(points) || shown.includes(`${points}`), `${points} is gone.`);
    }
  }

  async weather() {
    const { chance } = this;
    for (const { network, desk } of this.desks) {
      if (network.isDown ? !chance.below(4) : chance.happens("drops", 30)) {
        network.isDown = !network.isDown;
      }
      if (chance.below(2)) inBackground(desk.load());
    }
    for (let steps = chance.below(20); steps; steps -= 1) {
      await chance.among(this.desks).network.step(chance, true);
    }
  }
}

await tell(Story);
