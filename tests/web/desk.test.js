import assert from "node:assert/strict";
import { test } from "node:test";

import { Change } from "../../inuit/web/desk/change.js";
import { Day } from "../../inuit/web/desk/day.js";
import { doubtsAboutGroups } from "../../inuit/web/desk/entrants.js";
import { DID_NOT_PLAY, nextSlip, pointsIn, Slips } from "../../inuit/web/desk/slips.js";
import { nextStep } from "../../inuit/web/desk/steps.js";
import { Refusal, Unreachable } from "../../inuit/web/shared/backend.js";
import { Store } from "../../inuit/web/shared/store.js";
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
  ...more,
});

/** A day that knows one state, while the service is at another and takes only that one's head. */
function dayAt(known, present) {
  const heads = [];
  const backend = {
    get: async () => present,
    post: async (_path, { head }) => {
      heads.push(head);
      if (backend.isDown) throw new Unreachable();
      if (head !== present.head) throw new Refusal({ code: "head-moved" }, 409);
      return cup(present.events + 1);
    },
  };
  const day = new Day(backend, "cup", () => 0);
  day.take(known);
  return { day, heads, backend };
}

test("a change follows the head while what it rests on is the same", async () => {
  const { day, heads } = dayAt(cup(1, { title: "a" }), cup(2, { title: "a" }));
  await new Change(day, "moves", () => day.tournament.title).send({});
  assert.deepEqual(heads, ["h1", "h2"]);
});

test("a change is not sent again once what it rests on has changed", async () => {
  const { day, heads } = dayAt(cup(1, { title: "a" }), cup(2, { title: "b" }));
  await assert.rejects(new Change(day, "moves", () => day.tournament.title).send({}), Refusal);
  assert.deepEqual(heads, ["h1"]);
});

test("a change that got no answer keeps its head, whatever the desk has heard since", async () => {
  const { day, heads, backend } = dayAt(cup(1), cup(1));
  const change = new Change(day, "rounds", () => null);
  backend.isDown = true;
  await assert.rejects(change.send({}), Unreachable);
  backend.isDown = false;
  day.take(cup(2));
  await change.send({});
  assert.deepEqual(heads, ["h1", "h1"]);
});

test("an answer that was overtaken does not turn the day back", () => {
  const { day } = dayAt(cup(3), cup(3));
  day.take(cup(2));
  assert.equal(day.tournament.events, 3);
});

test("typed points belong to the children for whom they were typed", () => {
  const slips = new Slips(new Store(new FakeStorage()), "cup");
  slips.type(1, table(1, [1, 2, 3]), 0, "7");
  const gone = table(1, [1, 2, 3], { left_out: [2] });
  assert.deepEqual(slips.typed(1, gone).points, ["7", DID_NOT_PLAY, ""]);
  assert.deepEqual(slips.typed(1, table(1, [4, 1])).points, ["", "7"]);
  assert.deepEqual(slips.typed(2, table(1, [1, 2, 3])).points, ["", "", ""]);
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
