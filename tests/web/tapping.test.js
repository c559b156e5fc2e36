import assert from "node:assert/strict";
import { test } from "node:test";

import { newLine, writeLine } from "../../inuit/web/scribe/lines.js";
import { promptFor } from "../../inuit/web/scribe/prompts.js";
import { aimedHole } from "../../inuit/web/shared/aim.js";
import { recordOf, roll, sessionWith } from "./fakes.js";

const DROP = { picture: "drop", dots: 0 };

/** A scribe, and a way to let Python answer for what is tapped so far. */
function scribeAt(record = recordOf()) {
  const backend = {};
  const { scribe } = sessionWith(record, backend);
  const answer = (actions, more = {}) => {
    backend.get = async () => ({ actions, steps: [], broken: null, owed: null, ...more });
    return scribe.ask();
  };
  return { scribe, answer, tapped: () => writeLine(scribe.draft.line, record.names) };
}

test("every roll is written as a sheet has it", () => {
  const written = (white, blue) =>
    writeLine(newLine("turn", 1, { white: { picture: "fish", dots: white }, blue }), []);
  assert.equal(written(3, null), "fish 3");
  assert.equal(written(3, { picture: null, dots: 0 }), "fish 3+0");
  assert.equal(written(3, DROP), "fish 3+drop");
  assert.equal(written(null, DROP), "fish _+0+drop");
  assert.equal(written(3, { picture: "crystal", dots: null }), "fish 3+_+crystal");
});

test("a ruling cannot spill into the note", () => {
  const line = newLine("skip", 1, { ruling: "rule #4", note: "see #5" });
  assert.equal(writeLine(line, []), "skip ! rule №4 # see #5");
});

test("Undo takes back one tap at a time, down to nothing", () => {
  const { scribe, tapped } = scribeAt();
  roll(scribe, "choose", 2);
  scribe.tapVerb("move");
  scribe.tapHole("b1");
  scribe.tapHole("c1");
  scribe.tapVerb("fish");
  scribe.tapHole("b2");
  scribe.tapCatch([1, 2]);
  const seen = [];
  for (; scribe.hasBegun; scribe.undoTap()) seen.push(`${scribe.step}: ${tapped()}`);
  assert.deepEqual(seen, [
    "holes: choose 2+1 move b1-c1 fish b2=1b2s",
    "catch: choose 2+1 move b1-c1 fish b2=_",
    "holes: choose 2+1 move b1-c1",
    "holes: choose 2+1 move b1",
    "holes: choose 2+1",
    "blue: choose 2",
  ]);
});

test("a second tap on a hole adds nothing, and a dip waits for its catch", () => {
  const { scribe, tapped } = scribeAt();
  roll(scribe, "fish", 3);
  scribe.tapHole("b1");
  scribe.tapHole("b2");
  assert.equal(scribe.mayFinish, false);
  scribe.tapCatch([0, 0]);
  scribe.tapHole("b2");
  assert.equal(tapped(), "fish 3+1 b2=0");
});

test("with a choice, a tap hacks or fishes as the hole looks, until a verb is chosen", async () => {
  const { scribe, answer, tapped } = scribeAt();
  roll(scribe, "choose", 2);
  scribe.tapHole("b1");
  scribe.tapHole("b1");
  scribe.tapCatch([0, 1]);
  assert.equal(tapped(), "choose 2+1 hack b1 fish b1=1s");
  scribe.tapVerb("fish");
  await answer({ move: ["b1"], hack: ["b2"] });
  assert.deepEqual([scribe.offer.active, scribe.offer.lit.size], [["fish"], 0]);
});

test("when the dots are spent the weather is lit, and after it the turn saves itself", async () => {
  const { scribe, answer } = scribeAt();
  roll(scribe, "hack", 1, DROP);
  scribe.tapHole("b1");
  assert.match(promptFor(scribe), /For the weather/);
  assert.equal(await answer({ melt: ["c1"], refreeze: ["a2"] }, { owed: "weather" }), false);
  scribe.tapHole("a2");
  assert.equal(await answer({}), true);
  assert.equal(writeLine(scribe.writes[0].line, []), "hack 1+drop b1 refreeze a2");
});

test("a turn that breaks a rule, or a walk that may go on, does not save itself", async () => {
  const { scribe, answer } = scribeAt();
  roll(scribe, "move", 1);
  scribe.tapHole("b1");
  assert.equal(await answer({}, { steps: ["c1"] }), false);
  scribe.tapHole("c2");
  assert.equal(await answer({}, { broken: "Too far." }), false);
  assert.equal(promptFor(scribe), "Too far. Tap Undo, or Done if it was played so.");
});

test("a roll that allows nothing waits for Done", async () => {
  const { scribe, answer } = scribeAt();
  roll(scribe, "fish", 3);
  assert.equal(await answer({}), false);
  assert.equal(promptFor(scribe), "This roll allows nothing. Tap Done.");
});

test("a late answer about an earlier tap is dropped", async () => {
  const { scribe, answer } = scribeAt();
  roll(scribe, "hack", 2);
  const late = answer({});
  scribe.tapHole("b1");
  assert.deepEqual([await late, scribe.verdict, scribe.writes], [false, null, []]);
});

test("a begun turn stays its player's when another phone saves first", () => {
  const { scribe } = scribeAt();
  roll(scribe, "hack", 2);
  scribe.copies.set("g", "record", recordOf(1));
  scribe.finish();
  assert.deepEqual([scribe.writes[0].line.turn, scribe.writes[0].line.seat], [1, 0]);
});

test("a sighting says one thing of each figure and hole, and leaves the begun turn alone", () => {
  const { scribe, tapped } = scribeAt();
  roll(scribe, "hack", 2);
  scribe.beginSighting();
  for (const tap of ["figure-1 b1", "figure-1 c1", "open b2", "frozen b2", "melting b2"]) {
    scribe.tapVerb(tap.split(" ")[0]);
    scribe.tapHole(tap.split(" ")[1]);
  }
  scribe.amend({ tubs: [[0, 0], null, null] });
  assert.equal(tapped(), "seen: Ada 0s; Ben c1; frozen b2; melting b2");
  scribe.finish();
  assert.equal(tapped(), "hack 2+1");
});

test("a tap counts for the nearest lit hole, unless it is right on another", () => {
  const places = [0, 100, 200, 300].map((x) => [x, 0]);
  const aim = (x, offered = [0, 1, 2, 3]) => aimedHole([x, 0], places, offered, [0]);
  assert.deepEqual([aim(65), aim(95), aim(140), aim(260), aim(460)], [0, 1, 0, 3, undefined]);
  assert.deepEqual([aim(100, [0]), aim(140, [0]), aim(250, [0])], [1, 0, undefined]);
});

test("while a turn is mended, Undo takes back the mistap and nothing of the turn", () => {
  const { scribe, tapped } = scribeAt();
  roll(scribe, "hack", 2);
  for (const hole of ["b1", "b2"]) scribe.tapHole(hole);
  scribe.finish();
  scribe.open(scribe.writes[0].id);
  scribe.tapPart(0);
  scribe.tapHole("c1");
  scribe.tapPart(1);
  scribe.removeAction();
  const seen = [];
  for (; scribe.mayUndoTap; scribe.undoTap()) seen.push(tapped());
  assert.deepEqual([...seen, tapped()], ["hack 2+1 c1", "hack 2+1 c1 b2", "hack 2+1 b1 b2"]);
  assert.equal(scribe.mayFinish, false);
});
