import assert from "node:assert/strict";
import { test } from "node:test";

import { changeOf } from "../../inuit/web/desk/change.js";
import { Day } from "../../inuit/web/desk/day.js";
import { doubtsAboutGroups, numberedNamesakes } from "../../inuit/web/desk/entrants.js";
import { Opening } from "../../inuit/web/desk/opening.js";
import { DID_NOT_PLAY, nextSlip, pointsIn, Slips } from "../../inuit/web/desk/slips.js";
import { nextStep } from "../../inuit/web/desk/steps.js";
import { Refusal, Unreachable } from "../../inuit/web/shared/backend.js";
import { Store } from "../../inuit/web/shared/store.js";
import { Stale } from "../../inuit/web/shared/writes.js";
import { FakeStorage } from "./fakes.js";

const cup = (events, more) => ({
  head: `h${events}`,
  events,
  outline: [],
  seconds_left: null,
  ...more,
});
const table = (number, entrants, more) => ({
  ...{ table: number, players: entrants.map((entrant) => ({ entrant })), left_out: [], slip: null },
  round: 1,
  ...more,
});

/** A day that knows one state, while the service is at another and takes only that one's head. */
function dayAt(known, present) {
  const [heads, ids] = [[], []];
  const backend = {
    get: async (path) => (path.includes("/writes/") ? (backend.arrival ?? null) : present),
    post: async (_path, { head, write_id }) => {
      heads.push(head);
      ids.push(write_id);
      if (backend.isDown) throw new Unreachable();
      if (head !== present.head) throw new Refusal({ code: "head-moved" }, 409);
      return cup(present.events + 1);
    },
  };
  const day = new Day(backend, "cup", () => 0);
  day.take(known);
  return { day, heads, ids, backend, send: changeOf(day, known.title, () => day.tournament.title) };
}

test("a change follows the head while what it rests on is the same", async () => {
  const { send, heads, ids } = dayAt(cup(1, { title: "a" }), cup(2, { title: "a" }));
  await send("moves");
  assert.deepEqual([heads, new Set(ids).size], [["h1", "h2"], 1]);
});

test("a change is not sent again once what it rests on has changed", async () => {
  const { send, heads } = dayAt(cup(1, { title: "a" }), cup(2, { title: "b" }));
  await assert.rejects(send("moves"), Stale);
  assert.deepEqual(heads, ["h1"]);
});

test("a change rests on what was shown, whatever the desk has heard since", async () => {
  const { day, send, heads } = dayAt(cup(1, { title: "a" }), cup(2, { title: "b" }));
  await day.load();
  await assert.rejects(send("moves"), Stale);
  assert.deepEqual(heads, []);
});

test("a change that got no answer keeps its id, unless something else is typed", async () => {
  const { send, ids, backend } = dayAt(cup(1), cup(1));
  backend.isDown = true;
  for (const name of ["Ada", "Ada", "Ida"]) await assert.rejects(send("x", { name }), Unreachable);
  assert.deepEqual([ids[0] === ids[1], ids[1] === ids[2]], [true, false]);
});

test("a change whose first try has changed its facts gets that try's answer", async () => {
  const { day, send, heads, backend } = dayAt(cup(1, { title: "a" }), cup(3, { title: "b" }));
  await day.load();
  backend.arrival = cup(2);
  assert.deepEqual([await send("moves"), heads, day.tournament.events], [cup(2), [], 3]);
});

test("an answer that was overtaken does not turn the day back", () => {
  const { day } = dayAt(cup(3), cup(3));
  day.take(cup(2));
  assert.equal(day.tournament.events, 3);
});

const tabOf = (browser, own = new FakeStorage()) =>
  new Slips(new Store(own), new Store(browser), "cup");

test("typed points belong to the children for whom they were typed", () => {
  const slips = tabOf(new FakeStorage());
  slips.type(table(1, [1, 2, 3]), 0, "7");
  const gone = table(1, [1, 2, 3], { left_out: [2] });
  assert.deepEqual(slips.fieldsOf(gone).points, ["7", DID_NOT_PLAY, ""]);
  assert.deepEqual(slips.fieldsOf(table(1, [4, 1])).points, ["", "7"]);
  assert.deepEqual(slips.fieldsOf(table(1, [1, 2, 3], { round: 2 })).points, ["", "", ""]);
  assert.deepEqual(slips.leftOver(table(1, [4, 1])), {});
  assert.deepEqual(slips.leftOver(table(1, [4, 2])), { 1: "7" });
});

test("each tab keeps its own points, and a new one gets those that were left", () => {
  const [browser, own, at] = [new FakeStorage(), new FakeStorage(), table(1, [1, 2])];
  const [one, other] = [tabOf(browser, own), tabOf(browser)];
  one.type(at, 0, "10");
  other.type(at, 0, "4");
  const shown = [one, tabOf(browser, own), tabOf(browser)].map((it) => it.fieldsOf(at).points[0]);
  assert.deepEqual(shown, ["10", "10", "4"]);
  other.type(table(2, [3, 4]), 0, "5");
  assert.deepEqual(tabOf(browser, own).fieldsOf(table(2, [3, 4])).points, ["5", ""]);
});

test("typed points go only if they were sent and the slip has them all, with the head", async () => {
  const slips = tabOf(new FakeStorage());
  for (const [field, text] of [
    [0, "7"],
    [1, " 3"],
    ["head", "AB 12"],
  ]) {
    slips.type(table(1, [1, 2]), field, text);
  }
  const leftAfter = (slip, slip_head) => {
    slips.dropSaved(table(1, [1, 2], { slip, slip_head }));
    return Object.keys(slips.leftOver(table(1, [1, 2], { slip }))).length;
  };
  assert.equal(leftAfter([7, 3], "ab12"), 3);
  await slips.save(table(1, [1, 2]), () => Promise.reject(new Unreachable()));
  assert.deepEqual(
    [leftAfter([7, 4], "ab12"), leftAfter([7, 3], null), leftAfter([7, 3], "ab12")],
    [3, 3, 0],
  );
});

test("a child stays unticked while names are typed around her, or are read otherwise", async () => {
  let names = [];
  const post = async () => ({ files: [], children: names.map((name) => ({ name, class: null })) });
  const opening = new Opening({ post });
  const type = (...typed) => {
    names = typed;
    return opening.choose([{ name: "typed", content: typed.join() }]);
  };
  await type("Ada", "Frau Kern", "Ada");
  for (const child of [2, 3]) opening.tick(child, false);
  await type("Ben", "Ada", "Frau Kern", "Ada");
  assert.deepEqual([opening.unticked, opening.count], [[3, 4], 2]);
  names = ["Ben", "Ada", "Kern", "Ada"];
  await opening.setEncoding("cp850");
  assert.deepEqual(opening.unticked, [3, 4]);
  await type("Ben", "Ada", "Cem", "Dara");
  assert.deepEqual(opening.unticked, []);
});

test("namesakes whom only their numbers tell apart are pointed out", () => {
  const entrants = ["Mia (1)", "Mia (2)", "Mia (3a)"].map((label, at) => ({
    label,
    name: "Mia",
    entrant: at + 1,
  }));
  assert.deepEqual(numberedNamesakes(entrants), entrants.slice(0, 2));
});

test("a child alone in an age group, or without one, is pointed out", () => {
  const doubts = (groups_separate, ...groups) => {
    const entrants = groups.map((group, at) => ({ label: `c${at}`, group }));
    return doubtsAboutGroups({ entrants, settings: { groups_separate } });
  };
  assert.deepEqual(doubts(true, "U8", "u 8", "U9", null), [
    "c2 is alone in the age group U9.",
    "No age group: c3.",
  ]);
  assert.deepEqual([...doubts(false, "U8", "U9"), ...doubts(true, null, null)], []);
});

test("an empty field is neither 0 nor a dash", () => {
  assert.deepEqual(pointsIn([" 0", "-", DID_NOT_PLAY, "12"]), [0, null, null, 12]);
  for (const wrong of ["", "-3", "1.5", "x"]) assert.equal(pointsIn(["4", wrong]), 1);
});

test("the next slip is the next that is missing, going round", () => {
  const tables = [
    table(1, [1, 2]),
    table(2, [3, 4]),
    table(3, [5]),
    table(4, [6, 7], { slip: [] }),
  ];
  assert.equal(nextSlip(tables, 2).table, 1);
  assert.equal(nextSlip(tables.slice(0, 1), 1), undefined);
});

test("the next step is the earliest round that needs the organiser", () => {
  const round = (number, more) => ({ round: number, missing: [], disputed: [], ...more });
  const next = (moment, ...outline) => {
    const { step, offers } = nextStep({ outline, entrants: [], moment });
    return [step, offers.join()];
  };
  assert.deepEqual(next("arriving"), ["check-in", "round"]);
  assert.deepEqual(next("between", round(1, { missing: [2] }), round(2)), ["round-1", ""]);
  assert.deepEqual(next("between", round(1), round(2)), ["round-2", "round,final,end"]);
  assert.deepEqual(next("between", round(1, { disputed: [1] }), round(2)), ["round-1", "round"]);
  assert.deepEqual(next("finished", round(1)), ["awards", ""]);
});

test("a few missing tables are named, and many are counted", () => {
  const said = (count) => {
    const missing = Array.from({ length: count }, (_, at) => at + 1);
    return nextStep({ outline: [{ title: "Round 1", missing }], entrants: [] }).text;
  };
  assert.match(said(3), /: 1, 2, 3\.$/);
  assert.match(said(30), /\. 30 tables are still to come\.$/);
});
