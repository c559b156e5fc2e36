import assert from "node:assert/strict";
import { test } from "node:test";

import { newLine } from "../../inuit/web/scribe/lines.js";
import { recordOf, roll, sessionWith } from "./fakes.js";

/** A phone that has one record, and then hears of another. */
async function phoneThatHears(before, after, meanwhile = () => {}) {
  const session = sessionWith(before, { get: async () => after });
  meanwhile(session);
  await session.load();
  return session.scribe;
}

function changed(record, turn, line) {
  const entries = record.entries.with(turn, { ...record.entries[turn], line });
  return { ...record, head: "other", events: record.events + 1, entries };
}

test("a phone is told what someone else has added, changed or taken back", async () => {
  const cases = [
    [recordOf(4), "added 4"],
    [changed(recordOf(3), 2, newLine("skip", 2, { seat: 1 })), "changed 2"],
    [{ ...recordOf(2), events: 4 }, "removed 3"],
    [{ ...recordOf(3), head: "renamed", events: 4 }, "changed undefined"],
  ];
  for (const [after, told] of cases) {
    const { news } = await phoneThatHears(recordOf(3), after);
    assert.equal(`${news.what} ${news.line?.turn}`, told);
  }
  assert.equal((await phoneThatHears(recordOf(3), recordOf(3))).news, null);
});

test("an idle phone then only watches, until one tap says that it records", async () => {
  const scribe = await phoneThatHears(recordOf(6), recordOf(7));
  roll(scribe, "hack", 2);
  assert.deepEqual([scribe.step, scribe.hasBegun], ["watch", false]);
  scribe.takeNote();
  roll(scribe, "hack", 2);
  assert.deepEqual([scribe.step, scribe.draft.line.turn], ["holes", 8]);
});

test("a panel stays with the turn that it was opened for", async () => {
  const open = (session) => session.open({ name: "menu" });
  for (const press of [(it) => it.pass("unseen"), (it) => it.close("stop", {})]) {
    const scribe = await phoneThatHears(recordOf(6), recordOf(7), open);
    scribe.session.open({ name: "stop" });
    press(scribe);
    assert.equal(scribe.writes[0].line.turn, 7);
  }
});

test("a mended name stops no recording, and does not end the watching", async () => {
  const renamed = (record) => ({ ...record, head: "renamed", events: record.events + 1 });
  assert.equal((await phoneThatHears(recordOf(3), renamed(recordOf(3)))).step, "white");
  const { session } = await phoneThatHears(recordOf(3), recordOf(4));
  session.connection.backend.get = async () => renamed(recordOf(4));
  await session.load();
  assert.equal(session.scribe.step, "watch");
});
