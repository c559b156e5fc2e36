import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "../../inuit/web/shared/tournament.js";
import { GAP, layOut } from "../../inuit/web/wall/paging.js";

const ROOM = { width: 1800, height: 900 };
const SIZES = [60, 45, 32];

/** Lines that wrap as text does. */
function measured(widths) {
  const heights = (size, width) => widths.map((it) => Math.ceil((it * size) / width) * size * 1.4);
  return { widths, heights };
}

test("every line is on one page, in order, and no column runs out of the room", () => {
  for (let count = 1; count <= 300; count += 7) {
    const measure = measured(Array.from({ length: count }, (_, at) => 5 + ((at * at) % 37)));
    const { size, width, pages } = layOut(measure, ROOM, SIZES);
    const heights = measure.heights(size, width);
    assert.deepEqual(pages.flat(2), [...heights.keys()]);
    for (const columns of pages) {
      assert.ok(columns.length * (width + GAP * size) - GAP * size <= ROOM.width);
      for (const lines of columns) {
        assert.ok(lines.reduce((sum, at) => sum + heights[at], 0) <= ROOM.height);
      }
    }
  }
});

test("type gets smaller before a list takes a second page", () => {
  const laid = (count) => layOut(measured(Array(count).fill(10)), ROOM, SIZES);
  const sizesAndPages = [8, 40, 200].map(laid).map((it) => [it.size, it.pages.length]);
  assert.deepEqual(sizesAndPages, [
    [60, 1],
    [45, 1],
    [32, 2],
  ]);
});

test("a list that needs two pages anyway fills them", () => {
  const { size, pages } = layOut(measured(Array(24).fill(39)), ROOM, [60, 45, 44]);
  assert.deepEqual([size, pages.length], [45, 2]);
});

test("the clock counts down from what the service said, and does not jump with slow answers", () => {
  let now = 5_000_000;
  const clock = new Clock(() => now);
  clock.set(65);
  now += 1000;
  clock.set(65);
  assert.equal(clock.text, "1:04");
  now += 64_000;
  assert.deepEqual([clock.text, clock.isUp], ["0:00", true]);
  clock.set(null);
  assert.deepEqual([clock.text, clock.isUp], ["", false]);
});
