import assert from "node:assert/strict";
import { test } from "node:test";

import { takePlace, withPlace } from "../../inuit/web/lesson/address.js";
import { isCheckable, judged } from "../../inuit/web/lesson/attempt.js";
import { Stepper } from "../../inuit/web/lesson/stepper.js";
import { WorkerBackend } from "../../inuit/web/portable/backend.js";
import { Unreachable } from "../../inuit/web/shared/backend.js";
import { Store } from "../../inuit/web/shared/store.js";
import { LiveChances } from "../../inuit/web/study/chances.js";
import { KeptLessons } from "../../inuit/web/study/kept-lessons.js";
import { Study } from "../../inuit/web/study/study.js";
import { toggleMark } from "../../inuit/web/study/tools/annotating.js";
import { FakeStorage } from "./fakes.js";

/** A line with a roll, an action and an end for each of these turns. */
function line(label, parent, turns) {
  const frames = turns.flatMap((turn) =>
    (turn ? ["roll", "action", "whole"] : ["whole"]).map((kind) => ({
      kind,
      turn,
      entry: turn,
      say: label,
    })),
  );
  return { label, parent, shared: turns[0], turn: turns[0], frames, chances: [] };
}

function lesson() {
  const lines = [line("game", null, [0, 1, 2, 3]), line("a", 0, [2, 3, 4]), line("b", 1, [4])];
  return { title: "", names: [], lines };
}

const where = ({ frame }) => `${frame.say} ${frame.turn} ${frame.kind}`;
const viewOf = (digest, shown = lesson()) => ({ lesson: digest, digest, shown });

test("a branch of a branch shows both its elders, and each way back leads to where it parted", () => {
  const stepper = new Stepper(lesson());
  assert.deepEqual(
    stepper.children.map(([number]) => number),
    [1],
  );
  stepper.enter(2);
  const owners = stepper.frames.filter((it) => it.kind === "whole").map((it) => it.line);
  assert.deepEqual(owners, [0, 0, 1, 1, 2]);
  stepper.enter(1);
  assert.equal(where(stepper), "a 4 whole");
  stepper.enter(2);
  stepper.enter(0);
  assert.equal(where(stepper), "game 2 whole");
});

test("no way to a turn leads past its question", () => {
  const asked = lesson();
  asked.lines[0].frames[4].question = { text: "?", holes: [], answers: [] };
  const ways = [(it) => it.open(2), (it) => it.jump(2), (it) => it.step(1) && it.step(1)];
  for (const [shown, isQuiz, expected] of [
    [asked, false, ["game 2 roll", "game 2 roll", "game 2 roll"]],
    [lesson(), true, ["game 2 roll", "game 2 roll", "game 1 whole"]],
    [lesson(), false, ["game 2 whole", "game 2 whole", "game 2 whole"]],
  ]) {
    const reached = ways.map((way) => {
      const stepper = Object.assign(new Stepper(shown), { isQuiz });
      way(stepper);
      return where(stepper);
    });
    assert.deepEqual(reached, expected);
  }
});

test("a branch keeps its name to itself until the question in its turn is answered", () => {
  const asked = lesson();
  asked.lines[0].frames[4].question = { text: "?", holes: [], answers: [] };
  const stepper = new Stepper(asked);
  const secret = [0, 4, 6].map((index) => {
    stepper.go(index);
    return stepper.isSecret(1);
  });
  assert.deepEqual(secret, [true, true, false]);
});

test("no name of a branch, or of one below it, gives an answer away in a quiz", () => {
  const stepper = Object.assign(new Stepper(lesson()), { isQuiz: true });
  const secretAt = (index) => {
    stepper.go(index);
    return [0, 1, 2].map((line) => stepper.isSecret(line));
  };
  assert.deepEqual(secretAt(3), [false, true, true], "before their turn");
  assert.deepEqual(secretAt(6), [false, false, true], "after the first one's");
  assert.deepEqual(secretAt(7), [false, true, true], "at a later question");
  assert.deepEqual(secretAt(9), [false, false, false], "at the end");
});

test("the slider stops at a turn, and not at what was seen after it", () => {
  const seen = lesson();
  seen.lines[0].frames.push({ kind: "whole", turn: 3, entry: 4, say: "seen" });
  const stepper = new Stepper(seen);
  stepper.jump(3);
  assert.equal(where(stepper), "game 3 whole");
});

test("an answer is right as any keyboard types it", () => {
  const outcomes = (pairs) =>
    new Set(pairs.map(([right, typed]) => judged({ holes: [], answers: [right] }, { typed })));
  const alike = [
    ["Ida's", "Ida\u2019s"],
    ["groß", "GROSS"],
    ["fünf", "fuenf"],
    ["fuenf", "FÜNF"],
    ["fünf", "funf"],
    ["2,5", "2.5"],
    ["2.5", "2,5 Punkte"],
    ["Søren", "soren"],
    ["b2-c3", "b2 \u2013 c3"],
  ];
  const unlike = [
    ["2,5", "25"],
    ["-1", "1"],
    ["Ida", "Ada"],
  ];
  assert.deepEqual([...outcomes(alike), ...outcomes(unlike)], ["right", "wrong"]);
});

test("the browser keeps only work that no file has, and the tab keeps the rest", () => {
  const [browser, tab] = [0, 1].map(() => new Store(new FakeStorage()));
  const lessons = new KeptLessons(browser, tab);
  const places = () => [browser, tab].map((it) => it.keys("").length > 0);
  const id = lessons.add(viewOf("opened"), "file");
  assert.deepEqual(places(), [false, true]);
  lessons.keepTool(id, { tool: { kind: "note", text: "half" } });
  assert.deepEqual(places(), [true, false]);
  lessons.put(id, viewOf("noted"));
  lessons.keepTool(id, null);
  lessons.put(id, viewOf("noted"), { handedOut: "noted" });
  assert.deepEqual(places(), [true, false]);
  lessons.put(id, viewOf("noted"), { saved: "noted" });
  assert.deepEqual([...places(), lessons.get(id).lesson], [false, true, "noted"]);
});

test("hiding the names of a file's lesson does not put them into the browser", () => {
  const [browser, tab] = [0, 1].map(() => new Store(new FakeStorage()));
  const lessons = new KeptLessons(browser, tab);
  const id = lessons.add(viewOf("shown\nrecords"), "file");
  lessons.put(id, viewOf("hidden\nrecords"));
  assert.deepEqual(browser.keys(""), []);
  lessons.put(id, viewOf("hidden\nrecords and a note"));
  assert.deepEqual(browser.keys(""), [`lesson:${id}`]);
});

test("a half-typed note is kept although another tab has saved the lesson", () => {
  const browser = new Store(new FakeStorage());
  const [ours, theirs] = [0, 1].map(() => new KeptLessons(browser, new Store(null)));
  const id = ours.add(viewOf("typed"), null);
  const study = new Study({}, ours, id, viewOf("typed"), () => {});
  theirs.put(id, viewOf("typed"), { saved: "typed" });
  study.keepTool();
  assert.deepEqual(browser.keys(""), []);
  study.tool = { kind: "note", text: "half" };
  study.keepTool();
  assert.equal(browser.get(`tool:${id}`).tool.text, "half");
});

test("a saved lesson that release 2 kept is listed, and leaves the browser once it is opened", () => {
  const browser = new Store(new FakeStorage());
  browser.set("lesson:old", { title: "Old", lesson: "l", digest: "d", saved: "d", copied: null });
  const lessons = new KeptLessons(browser, new Store(null));
  assert.deepEqual(
    lessons.all().map((it) => it.title),
    ["Old"],
  );
  lessons.keepTool("old", null);
  assert.deepEqual([browser.keys(""), lessons.get("old").lesson], [[], "l"]);
});

test("a position that was set up is entered at its roll, past the turns that were skipped", () => {
  const puzzle = lesson();
  puzzle.lines[1].puzzle = 4;
  const stepper = new Stepper(puzzle);
  stepper.enter(1);
  assert.equal(where(stepper), "a 4 roll");
});

test("the address keeps every place", () => {
  const [one, other] = [new Stepper(lesson()), new Stepper(lesson())];
  one.follow(2);
  for (const index of one.frames.keys()) {
    one.go(index);
    takePlace(withPlace("key=k", one, false), other, false);
    assert.deepEqual([other.line, other.index], [2, index]);
  }
  takePlace("turn=99&branch=99&step=x", other, false);
  assert.equal(where(other), "game 3 roll");
});

test("an answer is right with one hole or all, and whatever its capitals", () => {
  const holes = (needs_all, ...pointed) =>
    judged({ holes: [1, 2], needs_all, answers: [] }, { pointed });
  assert.deepEqual(
    [
      holes(false),
      holes(false, 2),
      holes(false, 3),
      holes(true, 2),
      holes(true, 2, 1),
      holes(true, 1, 2, 3),
    ],
    [null, "right", "wrong", "partly", "right", "wrong"],
  );
  const words = (typed) => judged({ holes: [], answers: ["Chloé", "1.5"] }, { typed });
  assert.equal(words("chloe"), "right");
  const nine = (typed) => judged({ holes: [], answers: ["9"] }, { typed });
  assert.deepEqual(["9 points.", "19 points", "9 or 10"].map(nine), ["right", "wrong", "wrong"]);
  assert.deepEqual([" CHLOE\u0301. ", "15", "1.5", " "].map(words), [
    "right",
    "wrong",
    "right",
    null,
  ]);
});

test("a number is right with its unit or without, but not with another", () => {
  const outcome = (typed) => judged({ holes: [], answers: ["9 points"] }, { typed });
  assert.deepEqual(["9", "9 Points", "9 fish", "19"].map(outcome), [
    "right",
    "right",
    "wrong",
    "wrong",
  ]);
});

test("a question whose only answer was hidden is shown, and not checked", () => {
  const checked = [["\u2026"], ["\u2026", "Red"], []].map((answers) =>
    isCheckable({ holes: [], answers }),
  );
  assert.deepEqual(checked, [false, true, false]);
});

test("quick taps each build on the one before, and can be undone one by one", async () => {
  const backend = {
    async post(_route, { lesson: digest, rings }) {
      const shown = lesson();
      shown.lines[0].frames[0].rings = rings.map(Number);
      return viewOf(`${digest}+`, shown);
    },
  };
  const lessons = new KeptLessons(new Store(new FakeStorage()), new Store(null));
  const id = lessons.add(viewOf("v"), "file");
  const study = new Study(backend, lessons, id, viewOf("v"), () => {});
  await Promise.all([1, 2, 3, 2].map((hole) => toggleMark(study, [hole], String)));
  assert.deepEqual(
    [study.stepper.frame.rings, lessons.get(id).lesson, study.isSaved],
    [[1, 3], "v++++", false],
  );
  await Promise.all([1, 2, 3, 4, 5].map(() => study.undo()));
  assert.deepEqual([lessons.get(id).lesson, study.isSaved], ["v", true]);
});

test("lessons that were only looked at push out no work, whether it is saved or not", () => {
  const lessons = new KeptLessons(new Store(new FakeStorage()), new Store(null));
  lessons.add(viewOf("typed"), null);
  lessons.put(lessons.add(viewOf("opened"), "file"), viewOf("noted"), { saved: "noted" });
  for (const digest of "abcdef") lessons.add(viewOf(digest), "file");
  const id = lessons.add(viewOf("tapped"), "browser");
  const kept = lessons.all().map((it) => it.digest);
  assert.deepEqual(kept.filter((it) => it.length > 1).sort(), ["noted", "tapped", "typed"]);
  assert.deepEqual(
    [kept.length, lessons.get(id).saved, lessons.hasEarlierWork(id)],
    [5, null, true],
  );
});

test("a write is made again if another tab wrote meanwhile, and is no answer until it is kept", async () => {
  const storage = new FakeStorage();
  const sent = [];
  const ask = async ({ kept }) => {
    sent.push(kept);
    if (sent.length === 1) new Store(storage).set("kept:game:g", "theirs");
    return { kind: "json", text: "1", changes: { "game:g": `${kept?.["game:g"]}, ours` } };
  };
  const backend = new WorkerBackend(ask, new Store(storage), "en");
  await backend.post("turns", {});
  assert.equal(backend.store.get("kept:game:g"), "theirs, ours");
  storage.setItem = () => assert.fail("full");
  await assert.rejects(backend.post("turns", {}), Unreachable);
  await assert.rejects(backend.post("turns", {}), Unreachable);
  assert.deepEqual(sent.slice(2), [null, { "game:g": "theirs, ours" }]);
});

test("the chances are asked for one frame at a time, and end on the one that is shown", async () => {
  const [asked, answers] = [[], []];
  const post = (_route, { entry, actions }) => {
    asked.push([entry, actions]);
    return new Promise((resolve, reject) => answers.push({ resolve, reject }));
  };
  const study = new Study({ post }, null, "id", viewOf("one"), () => {});
  const chances = new LiveChances(study);
  const done = chances.update();
  for (const index of [1, 2, 3, 5]) {
    study.stepper.go(index);
    chances.update();
  }
  answers[0].resolve([{ value: 0.5, error: 0 }]);
  await new Promise(setImmediate);
  assert.equal(chances.isCurrent, false);
  answers[1].reject(new Unreachable());
  await done;
  assert.deepEqual(asked, [
    [0, null],
    [2, 1],
  ]);
  assert.deepEqual([chances.estimates, chances.isCurrent], [[], true]);
});
