import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { gridFor } from "../../engine/hosts/browser/grid.ts";

const room = (width, height, pixelRatio = 1) => ({ width, height, pixelRatio });

test("a game of fixed size gets larger cells in a larger window, and any other gets more", () => {
  assert.deepEqual(gridFor({ size: [80, 48] }, room(1920, 1080)), { cols: 80, rows: 24, cellWidth: 22 });
  assert.deepEqual(gridFor({ size: [320, 200] }, room(1920, 1080)), { cols: 160, rows: 50, cellWidth: 10 });
  assert.deepEqual(gridFor({}, room(1920, 1080)), { cols: 160, rows: 45, cellWidth: 12 });
  assert.deepEqual(gridFor({}, room(1920, 1080, 2)), { cols: 160, rows: 45, cellWidth: 24 });
  assert.deepEqual(gridFor({}, room(400, 800, 2)), { cols: 80, rows: 40, cellWidth: 10 });
});

test("a replay keeps its own grid, and an element with no room still has one", () => {
  assert.deepEqual(gridFor({}, room(1000, 1000), [50, 10]), { cols: 50, rows: 10, cellWidth: 20 });
  assert.deepEqual(gridFor({}, room(0, 0)), { cols: 80, rows: 24, cellWidth: 1 });
});

test("the grid fits the window, and is never too small for the game", async () => {
  const pair = (max) => fc.tuple(fc.integer({ min: 1, max }), fc.integer({ min: 1, max: max / 2 }));
  const games = fc.record(
    { size: pair(1000), minTerminal: pair(120), fit: fc.constantFrom("letterbox", "overscan", "native") },
    { requiredKeys: [] },
  );
  const side = fc.integer({ min: 200, max: 4000 });
  const property = fc.property(games, side, side, fc.constantFrom(1, 1.25, 2, 3), (game, width, height, ratio) => {
    const { cols, rows, cellWidth } = gridFor(game, room(width, height, ratio));
    assert.ok([cols, rows, cellWidth].every(Number.isInteger));
    assert.ok(cols * cellWidth <= width * ratio && 2 * rows * cellWidth <= height * ratio);
    assert.ok(cols >= (game.minTerminal?.[0] ?? 80) && rows >= (game.minTerminal?.[1] ?? 24));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
