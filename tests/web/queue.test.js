import assert from "node:assert/strict";
import { test } from "node:test";

import { forgetNames, forgetOldLinks } from "../../inuit/web/scribe/forgetting.js";
import { sheetOf } from "../../inuit/web/scribe/overview.js";
import { nextToSend } from "../../inuit/web/scribe/queue.js";
import { applyRemedy, remediesFor } from "../../inuit/web/scribe/remedies.js";
import { sketchOf } from "../../inuit/web/scribe/sketch.js";
import { lastUndoable, takeBack } from "../../inuit/web/scribe/undo.js";
import { StreamPlace } from "../../inuit/web/shared/live.js";
import { Store } from "../../inuit/web/shared/store.js";
import { FakeStorage, recordOf, roll, sessionWith } from "./fakes.js";

const DAY = 24 * 3600 * 1000;
const waiting = ({ writes }) => writes.map(({ op, line }) => `${op} ${line.turn}/${line.seat}`);
const undo = (scribe) => takeBack(scribe, lastUndoable(scribe), false);

function fish(scribe, tub) {
  roll(scribe, "fish", 3);
  scribe.tapHole("b1");
  scribe.tapCatch(tub);
  scribe.finish();
}

function refuse(scribe, code, more = {}) {
  scribe.queue.update(scribe.writes[0].id, { refusal: { code, ...more } });
  return scribe.writes[0];
}

test("without the network, turns go round the players who are left", () => {
  const { scribe } = sessionWith(recordOf(1));
  scribe.pass("skip");
  scribe.close("leave", { seat: 0 });
  for (const _ of [1, 2, 3]) scribe.pass("unseen");
  assert.deepEqual(waiting(scribe), ["add 2/1", "add 3/0", "add 3/2", "add 4/1", "add 5/2"]);
});

test("Undo takes from the phone first, and then names the saved turn that it is for", () => {
  const { scribe } = sessionWith(recordOf(2));
  scribe.pass("skip");
  undo(scribe);
  assert.deepEqual(scribe.writes, []);
  undo(scribe);
  undo(scribe);
  assert.deepEqual(
    scribe.writes.map((it) => it.target),
    ["2.0", "1.0"],
  );
  assert.deepEqual([scribe.draft.line.turn, scribe.draft.line.seat], [1, 0]);
});

test("a turn that was sent and then undone still counts as not saved", () => {
  const session = sessionWith(recordOf());
  const { scribe } = session;
  scribe.pass("skip");
  scribe.queue.update(scribe.writes[0].id, { sent: "head-0" });
  undo(scribe);
  assert.deepEqual([waiting(scribe), session.writes.length], [["retract 1/0"], 1]);
  assert.equal(scribe.draft.line.turn, 1);
});

test("Undo after a change takes back the change, and not the last turn", () => {
  const { scribe } = sessionWith(recordOf(3));
  scribe.open("1.0");
  scribe.pass("skip");
  scribe.finish("why");
  assert.deepEqual(waiting(scribe), ["replace 1/0"]);
  undo(scribe);
  assert.deepEqual(scribe.writes, []);
});

test("no way out of a refusal gives a later turn to another child", () => {
  const cases = [
    ["not-adjacent", ["change", "rule", "unseen"]],
    ["turn-missing", ["fill", "discard"]],
    ["round-closed", ["discard"]],
  ];
  for (const [code, remedies] of cases) {
    for (const remedy of remedies) {
      const { scribe } = sessionWith(recordOf());
      for (const big of [0, 2, 1]) fish(scribe, [big, 0]);
      const refused = refuse(scribe, code, { may_stand: true });
      assert.deepEqual(remediesFor(scribe, refused), remedies);
      applyRemedy(scribe, refused, remedy, "why");
      assert.deepEqual(waiting(scribe).slice(-2), ["add 2/1", "add 3/2"]);
      assert.deepEqual(
        sketchOf(scribe.record, scribe.overview.rows).unsaved.join(" "),
        "0,0 2,0 1,0",
      );
    }
  }
});

test("two tabs add to one queue", () => {
  const storage = new FakeStorage();
  const [one, other] = [1, 2].map(() => sessionWith(recordOf(), {}, storage).scribe);
  for (const scribe of [one, other, one]) scribe.pass("skip");
  assert.deepEqual(waiting(other), ["add 1/0", "add 2/1", "add 3/2"]);
});

test("the sheet has the game as the scribe means it, and after a revocation no name", () => {
  const session = sessionWith(recordOf(2));
  const { scribe } = session;
  undo(scribe);
  fish(scribe, [1, 0]);
  const sheet = "players: Ada, Ben, Cem\nstart: a1 a2 c2\n1. unseen\n2. Ben: fish 3+1 b1=1b\n";
  assert.equal(sheetOf(scribe.record, scribe.writes), sheet);
  forgetNames(session);
  assert.match(sheetOf(null, session.writes), /^# undo 2: unseen\n2\. fish 3\+1 b1=1b\n$/);
  assert.doesNotMatch([...session.store.storage.values()].join(), /Ada|Ben/);
});

test("names leave the phone after two days, unless turns wait", () => {
  const session = sessionWith(recordOf());
  const { scribe } = session;
  forgetOldLinks(session, Date.now() + DAY);
  scribe.pass("skip");
  forgetOldLinks(session, Date.now() + 3 * DAY);
  assert.ok(session.copies.get("g", "record"));
  undo(scribe);
  forgetOldLinks(session, Date.now() + 3 * DAY);
  assert.equal(session.store.storage.size, 0);
});

test("a full store keeps turns in memory, and says so", () => {
  const session = sessionWith(recordOf());
  session.store.storage.setItem = () => assert.fail("The quota is used up.");
  session.scribe.pass("skip");
  assert.deepEqual([waiting(session.scribe), session.store.isLasting], [["add 1/0"], false]);
});

test("two tabs at most hold a stream, and a dead tab's place comes free", () => {
  const storage = new FakeStorage();
  const tabs = ["a", "b", "c"].map((tab) => new StreamPlace(new Store(storage), tab));
  const holding = (now, ...which) => which.map((tab) => tabs[tab].hold(now));
  assert.deepEqual(holding(100_000, 0, 1, 2), [true, true, false]);
  assert.deepEqual(holding(104_000, 0, 2), [true, false]);
  assert.deepEqual(holding(106_000, 2, 1, 0), [true, false, true]);
  assert.equal(new StreamPlace(new Store(null), "d").hold(100_000), false);
});

test("no new line passes a refused one, but a change of a saved line does", () => {
  const { scribe } = sessionWith(recordOf(1));
  scribe.pass("skip");
  scribe.pass("skip");
  refuse(scribe, "not-adjacent");
  assert.equal(nextToSend(scribe.writes), undefined);
  scribe.open("1.0");
  scribe.pass("skip");
  scribe.finish("why");
  assert.equal(nextToSend(scribe.writes).target, "1.0");
});

test("a slow answer does not put back an older record than another tab has fetched", async () => {
  const session = sessionWith(recordOf(1), {
    async get(path) {
      session.copies.set("g", "record", recordOf(3));
      return path.endsWith("entries") ? recordOf(2) : "";
    },
  });
  await session.load();
  assert.equal(session.scribe.draft.line.turn, 4);
});

for (const [what, stored, sentAt] of [
  ["a saved turn that a slower tab has put back", 1, [0, 1]],
  ["a turn that a slower tab has sent at the same head", 0, [0, 0]],
]) {
  test(`${what} does not hold up the queue`, async () => {
    const posted = [];
    const session = sessionWith(recordOf(stored), {
      get: async () => "",
      async post(_path, { turn, write_id }) {
        assert.ok(posted.push(turn) < 5, "It is sent for ever.");
        return { ...recordOf(turn), receipts: [{ write_id, after: turn - 1, added: 1 }] };
      },
    });
    for (const [at, events] of sentAt.entries()) {
      const { line } = recordOf(2).entries[at + 1];
      session.queue.add({ game: "g", table: "g", op: "add", line, sent: `head-${events}` });
    }
    await session.sync();
    assert.deepEqual([posted, waiting(session)], [[1, 2], []]);
    assert.equal(session.scribe.draft.line.turn, 3);
  });
}
