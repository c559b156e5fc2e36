import assert from "node:assert/strict";
import { test } from "node:test";

import { newLine } from "../../inuit/web/scribe/lines.js";
import { lastUndoable, takeBack } from "../../inuit/web/scribe/undo.js";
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

test("an undo that was refused does not take the turn once that is the last again", async () => {
  const scribe = await phoneThatHears(recordOf(2), recordOf(3), ({ scribe: it }) =>
    takeBack(it, lastUndoable(it), false),
  );
  scribe.session.connection.backend.get = async () => ({ ...recordOf(2), head: "back", events: 4 });
  await scribe.session.load();
  assert.deepEqual(
    scribe.writes.map((it) => it.refusal.code),
    ["stale"],
  );
});

test("a change is refused if someone else has changed its turn since it was opened", async () => {
  const theirs = changed(recordOf(3), 2, newLine("unseen", 2, { seat: 1, note: "theirs" }));
  const scribe = await phoneThatHears(recordOf(3), theirs, (it) => it.scribe.open("2.0"));
  scribe.pass("skip");
  scribe.finish("why");
  await scribe.session.sync();
  assert.deepEqual(
    scribe.writes.map((it) => it.refusal.code),
    ["stale"],
  );
});

test("a sighting that is saved while it is open is not taken for an earlier one", () => {
  const seen = (seat) => newLine("sighting", 1, { tubs: [null, null].with(seat, [0, 2]) });
  const withSightings = (...seats) => {
    const record = recordOf();
    const entries = seats.map((seat) => ({
      ...record.entries[0],
      id: `s${seat}`,
      line: seen(seat),
    }));
    return { ...record, entries: [...record.entries, ...entries] };
  };
  const { scribe } = sessionWith(withSightings(0));
  scribe.writer.add(seen(1));
  scribe.open(scribe.writes[0].id);
  scribe.queue.remove(scribe.writes[0].id);
  scribe.copies.set("g", "record", withSightings(0, 1));
  assert.equal(scribe.row.id, "s1");
});

test("a change of a turn that is undone meanwhile leaves a waiting version of it alone", async () => {
  const scribe = await phoneThatHears(recordOf(2), { ...recordOf(1), events: 3 }, (it) => {
    const line = newLine("skip", 2, { seat: 1, note: "waits" });
    it.queue.add({ game: "g", op: "add", line, refusal: { head: "head-1" } });
    it.scribe.open("2.0");
  });
  scribe.amend({ note: "mended" });
  scribe.finish("why");
  assert.deepEqual(
    scribe.writes.map((it) => it.line.note),
    ["waits", "mended"],
  );
});
