import assert from "node:assert/strict";
import { test } from "node:test";

import { Playing } from "../../inuit/web/play/playing.js";
import { headingFor } from "../../inuit/web/play/prompts.js";
import { Refusal } from "../../inuit/web/shared/backend.js";

/** Ada plays the odd turns, and a bot the even ones. The last turn is under way. */
function game(story, holes = ["a1", "b1"]) {
  const kinds = { r: "roll", a: "action", w: "whole" };
  let turn = 0;
  const frames = [..."w", ...story, ..."w"].map((letter) => {
    turn += letter === "r";
    return { kind: kinds[letter], turn, seat: turn ? (turn + 1) % 2 : null, say: letter };
  });
  const position = {
    ...{ id: "g", head: story, events: story.length, turn: turn - 1, started: true, roll: {} },
    ...{ people: [0], may_undo: 0, players: [{ name: "Ada" }, { name: "Bot" }] },
    legal: { actions: { hack: holes }, may_end: true },
  };
  return { since: 0, frames, position, scene: { seat: 0 } };
}

/** A game in which Ada has rolled, and each line leads to the next of these answers. */
function playing(...answers) {
  const sent = [];
  const backend = {
    post: async (_path, { head, line }) => {
      sent.push(`${head}: ${line}`);
      if (answers[0] instanceof Refusal) throw answers.shift();
    },
    get: async () => answers.shift(),
  };
  const page = new Playing(backend, 0, game("r"), () => {});
  assert.equal(page.phase, "roll");
  page.roll();
  return { page, sent };
}

test("quick taps go out one after another, each at the head that the last one left", async () => {
  const { page, sent } = playing(game("ra", ["b1"]), game("raa", ["c1"]));
  await Promise.all(["a1", "a1", "b1"].map((hole) => page.tapHole(hole)));
  assert.deepEqual(sent, ["r: hack a1", "ra: hack b1"]);
});

test("a tap that was meant for a turn which has ended does not reach the next", async () => {
  const { page, sent } = playing(game("rawrawr"));
  await Promise.all([page.tapHole("a1"), page.tapHole("b1"), page.endTurn()]);
  await page.endTurn();
  assert.deepEqual(sent, ["r: hack a1"]);
});

test("the end of a turn is announced, the bot's is shown, and the next waits for a roll", async () => {
  const { page } = playing(game("rawrawr"));
  await page.tapHole("a1");
  const shown = [];
  for (; page.phase === "watch"; page.advance()) {
    shown.push(`${page.frame.kind}: ${headingFor(page).text}`);
  }
  assert.deepEqual(shown, [
    "action: Your turn, Ada!",
    "whole: Your turn is over.",
    "roll: Bot is playing.",
    "action: Bot is playing.",
  ]);
  assert.deepEqual(
    [page.phase, page.showFor, page.lit, page.mayEndTurn],
    ["roll", null, [], false],
  );
});

test("when another tab was first, the page catches up and shows no error", async () => {
  const { page, sent } = playing(new Refusal({ code: "head-moved" }), game("ra", ["b1"]));
  await Promise.all([page.tapHole("a1"), page.tapHole("b1")]);
  assert.deepEqual([sent.length, page.lit], [1, ["b1"]]);
});

test("a tap on the figure is no walk, and staying has a button of its own", async () => {
  const { page, sent } = playing(game("ra"));
  page.position.players[0].at = "a1";
  page.position.legal.actions = { move: ["a1", "b1"] };
  await page.tapHole("a1");
  assert.deepEqual([page.lit, sent], [["b1"], []]);
  await page.stay();
  assert.deepEqual(sent, ["r: move a1"]);
});

test("after an undo the same roll is on the screen", async () => {
  const undone = game("r");
  undone.position.events = 99;
  const { page } = playing(game("rawrawr"), undone);
  await page.tapHole("a1");
  await page.undo();
  assert.deepEqual([page.phase, page.frame.turn], ["act", 1]);
});
