import assert from "node:assert/strict";
import { test } from "node:test";

import { AcrossDays, Inquiry } from "../../inuit/web/desk/across.js";
import { Unreachable } from "../../inuit/web/shared/backend.js";
import { Store } from "../../inuit/web/shared/store.js";
import { FakeStorage } from "./fakes.js";

const NEWEST_FIRST = [
  { id: "imported", opened: "2026-01-05T09:00:00Z", tied_to: [] },
  { id: "b", opened: "2026-03-01T09:00:00Z", tied_to: ["a"] },
  { id: "a", opened: "2026-03-01T09:00:00Z", tied_to: [] },
];

test("days go by when they were opened, and a best that leaves none out is dropped", () => {
  const across = new AcrossDays(new Store(new FakeStorage()));
  across.choose({ days: ["b", "gone", "imported", "a"], best: "2" });
  assert.equal(across.seasonQuery(NEWEST_FIRST), "day=imported&day=a&day=b&best=2");
  across.tick("a", false);
  assert.equal(across.seasonQuery(NEWEST_FIRST), "day=imported&day=b");
});

test("no ticked day never means the whole store", () => {
  const across = new AcrossDays(new Store(new FakeStorage()));
  assert.equal(across.gamesQuery(NEWEST_FIRST), null);
  assert.equal(across.gamesQuery([]), "");
});

test("full names are not carried to a tournament of another season", () => {
  const storage = new FakeStorage();
  new AcrossDays(new Store(storage)).choose({ days: ["a", "b"], names: "full" });
  const reloaded = new AcrossDays(new Store(storage));
  reloaded.turnTo("b", NEWEST_FIRST);
  assert.equal(reloaded.choices.names, "full");
  reloaded.turnTo("imported", NEWEST_FIRST);
  assert.deepEqual([reloaded.choices.days, reloaded.choices.names], [["imported"], "short"]);
  reloaded.turnTo("a", NEWEST_FIRST);
  assert.deepEqual(reloaded.choices.days, ["a", "b"]);
});

test("an answer that was overtaken is not shown, and a failure is not asked again by itself", async () => {
  const waiting = [];
  const inquiry = new Inquiry(() => new Promise((...ends) => waiting.push(ends)));
  const [slow, quick] = [inquiry.ask("full", "h"), inquiry.ask("short", "h")];
  waiting[1][0]("short names");
  waiting[0][0]("full names");
  assert.deepEqual([await slow, await quick, inquiry.answer], [false, true, "short names"]);
  const failing = inquiry.ask("none", "h");
  assert.equal(inquiry.answer, null);
  waiting[2][1](new Unreachable("down"));
  await failing;
  assert.deepEqual([await inquiry.ask("none", "h"), inquiry.problem], [false, "down"]);
});
