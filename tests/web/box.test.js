import assert from "node:assert/strict";
import { test } from "node:test";

import { Editor } from "../../inuit/web/box/editor.js";
import {
  EMPTY_BOX,
  placeOf,
  withBlankDice,
  withGrid,
  withHole,
  withoutHole,
} from "../../inuit/web/box/edits.js";
import { framePerspective, mirrored, turned } from "../../inuit/web/box/framing.js";
import { distance, perspective } from "../../inuit/web/box/photo/geometry.js";
import { isAmong, readFace, writeFace } from "../../inuit/web/shared/dice.js";
import { Store } from "../../inuit/web/shared/store.js";
import { FakeStorage } from "./fakes.js";

const GRID = { columns: 3, rows: 2, spacing: 40, isStaggered: false };
const CORNERS = [
  [200, 100],
  [900, 160],
  [1000, 700],
  [120, 620],
];

function begun(backend = {}, storage = new FakeStorage()) {
  const editor = new Editor(backend, new Store(storage));
  editor.begin({ box: withGrid(EMPTY_BOX, GRID), frame: null });
  return editor;
}

test("the middle of a sheet is where the diagonals of its picture cross", () => {
  const { toPhoto, toSheet } = perspective(
    [
      [100, 0],
      [200, 0],
      [300, 100],
      [0, 100],
    ],
    [297, 210],
  );
  assert.ok(distance(toPhoto([148.5, 105]), [150, 25]) < 1e-9);
  assert.ok(distance(toSheet([150, 25]), [148.5, 105]) < 1e-9);
});

test("a sheet that is turned or mirrored keeps each hole where the photo has it", () => {
  for (const size of [null, [240, 170]]) {
    const box = withHole(withGrid(EMPTY_BOX, GRID), [50, 30]);
    const inPhoto = ({ box, frame }) =>
      framePerspective(frame, box.paper).toPhoto(placeOf(box.holes[6]));
    const draft = { box, frame: { photo: "1", corners: CORNERS, size, found: "" } };
    for (const other of [turned(draft), mirrored(draft), mirrored(turned(draft))]) {
      assert.ok(distance(inPhoto(other), inPhoto(draft)) < 1e-6);
    }
    assert.deepEqual(placeOf(turned(draft).box.holes[6]), [180, 50]);
  }
});

test("rows that fit no sheet are refused", () => {
  assert.equal(withGrid(EMPTY_BOX, { ...GRID, columns: 9 }), null);
  assert.equal(withGrid(EMPTY_BOX, { ...GRID, rows: 7 }).paper, "portrait");
});

test("undo outlasts a reload, and a typed name is one step", () => {
  const storage = new FakeStorage();
  const editor = begun({}, storage);
  editor.paint(0);
  for (const name of ["c", "cl", "club"]) editor.edit({ ...editor.box, name }, "name");
  const reloaded = new Editor({}, new Store(storage));
  reloaded.history.undo();
  assert.deepEqual([reloaded.box.name, reloaded.box.holes[0].floe, reloaded.floe], ["", "1", "2"]);
  reloaded.history.redo();
  assert.equal(editor.box.name, "club");
});

test("a long history stays small", () => {
  const editor = begun();
  editor.edit(withGrid(EMPTY_BOX, { columns: 26, rows: 26, spacing: 7, isStaggered: false }));
  for (let id = 0; id < 40; id++) editor.paint(id);
  assert.ok(JSON.stringify(editor.history.steps).length < 700_000);
  assert.ok(editor.history.steps.past.length > 10);
});

test("an answer about an earlier box is asked for again, and taps on links show meanwhile", async () => {
  const asked = [];
  const editor = begun({
    async post(_path, box) {
      if (asked.push(box) === 1) editor.edit(withoutHole(editor.box, 5));
      return {
        names: box.holes.map((it) => `n${it.id}`),
        links: [
          [0, 1],
          [1, 2],
        ],
      };
    },
  });
  assert.equal((await editor.check()).names.length, 5);
  editor.toggle([1, 0]);
  editor.toggle([0, 4]);
  assert.equal(editor.checked, null);
  assert.deepEqual(editor.links, [
    [1, 2],
    [0, 4],
  ]);
  editor.edit(withoutHole(editor.box, 4));
  assert.deepEqual([editor.links, editor.box.link], [[[1, 2]], []]);
});

test("faces fill the white die and then the blue, and one that is chosen is changed", () => {
  const editor = begun();
  editor.edit(withBlankDice(editor.box));
  for (let dots = 1; dots <= 6; dots++) editor.enterFace(`hack ${dots}`);
  editor.chosenSlot = ["white", 1];
  editor.enterFace("fish 2");
  editor.enterFace("drop");
  assert.deepEqual(
    [editor.dice.white[1], editor.dice.blue[0], editor.slot],
    ["fish 2", "drop", ["blue", 1]],
  );
});

test("a face is the same however a ruleset writes it", () => {
  for (const face of ["2", "drop", "1+crystal"])
    assert.equal(writeFace(readFace(face), "blue"), face);
  const among = (picture, dots) => isAmong({ picture, dots }, ["2", "0+drop"]);
  assert.deepEqual([among("drop", 0), among("drop", null), among(null, null)], [true, true, true]);
  assert.deepEqual(
    [among("drop", 2), among("crystal", null), among(null, 0)],
    [false, false, false],
  );
});
