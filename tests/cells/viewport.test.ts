import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { availableModes, chooseMode } from "../../engine/cells/choose-mode.ts";
import { nativeSize, placeFrame, usableRows } from "../../engine/cells/viewport.ts";
import { BASIC_CAPABILITIES, MODES } from "../../engine/core/capabilities.ts";
import { paint } from "./frames.ts";
import { shown } from "./shown.ts";

const layout = (options) => ({
  cols: 80,
  rows: 24,
  mode: "half",
  fit: "letterbox",
  capabilities: BASIC_CAPABILITIES,
  ...options,
});
const place = (width, height, options) => Object.values(placeFrame(layout(options), width, height).picture);
const terminal = (facts) => ({ ...BASIC_CAPABILITIES, ...facts });

test("each fit places a square frame as it says", () => {
  assert.deepEqual(place(480, 480, { fit: "letterbox" }), [16, 0, 48, 24]);
  assert.deepEqual(place(480, 480, { fit: "stretch" }), [0, 0, 80, 24]);
  assert.deepEqual(place(480, 480, { fit: "overscan" }), [0, -8, 80, 40]);
  assert.deepEqual(place(20, 20, { fit: "native" }), [30, 7, 20, 10]);
  assert.deepEqual(place(20, 20, { fit: "native", mode: "octant" }), [35, 9, 10, 5]);
});

test("pixel art gets a whole-number scale unless that wastes much of the screen", () => {
  assert.deepEqual(place(20, 20), [20, 2, 40, 20]);
  assert.deepEqual(place(80, 48, { cols: 110, rows: 34 }), [15, 5, 80, 24]);
  assert.deepEqual(place(30, 30), [16, 0, 48, 24]);
  assert.deepEqual(place(30, 30, { fit: "crisp" }), [25, 4, 30, 15]);
  assert.deepEqual(place(480, 480, { fit: "crisp" }), [16, 0, 48, 24]);
});

test("a terminal's own cell shape is used when it is far from 1:2", () => {
  assert.deepEqual(place(480, 480, { capabilities: { cellWidth: 10, cellHeight: 10 } }), [28, 0, 24, 24]);
});

test("a letterbox has bars of the background", () => {
  const { cells } = shown(
    paint(4, 4, () => 0xff0000),
    8,
    2,
    { fit: "letterbox", background: "#000080" },
  );
  assert.deepEqual(
    cells.slice(8).map(({ paper }) => paper),
    [0x80, 0x80, 0xff0000, 0xff0000, 0xff0000, 0xff0000, 0x80, 0x80],
  );
});

test("overscan shows the middle of the frame", () => {
  const { cells } = shown(
    paint(6, 2, (x) => x),
    2,
    1,
    { fit: "overscan" },
  );
  assert.deepEqual(
    cells.map(({ paper }) => paper),
    [2, 3],
  );
});

test("a letterbox fits, overscan covers, a native-sized frame fills, and pixels map to cells and back", () => {
  const side = (max) => fc.integer({ min: 2, max });
  const cell = fc.constantFrom([0, 0], [8, 16], [9, 19], [10, 14]);
  const property = fc.property(
    side(300),
    side(90),
    side(2000),
    side(2000),
    fc.constantFrom(...MODES),
    cell,
    (cols, rows, width, height, mode, [cellWidth, cellHeight]) => {
      const grid = layout({ cols, rows, mode, capabilities: { cellWidth, cellHeight } });
      const whole = { x: 0, y: 0, width: cols, height: usableRows(grid) };
      const viewport = placeFrame(grid, width, height);
      const { picture } = viewport;
      assert.ok(picture.x >= 0 && picture.x + picture.width <= cols + 1e-9, "too wide");
      assert.ok(picture.y >= 0 && picture.y + picture.height <= whole.height + 1e-9, "too tall");
      assert.deepEqual(placeFrame({ ...grid, fit: "overscan" }, width, height).visibleCells(whole), whole);
      const native = nativeSize(grid);
      assert.deepEqual(placeFrame(grid, native.width, native.height).picture, whole);
      const { x, y } = viewport.toCell(width / 3, height / 3);
      const back = viewport.toPixel(x, y);
      assert.ok(Math.abs(back.x - width / 3) + Math.abs(back.y - height / 3) < 1e-6);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 500 });
});

test("auto takes the finest characters that a terminal is known to draw, and never real pixels", () => {
  for (const glyphs of ["ascii", "half", "quadrant", "sextant", "octant"]) {
    assert.equal(chooseMode("auto", terminal({ glyphs, kittyGraphics: true })), glyphs);
  }
});

test("a mode that the terminal lacks steps down", () => {
  assert.equal(chooseMode("octant", terminal({ glyphs: "sextant" })), "sextant");
  assert.equal(chooseMode("braille", terminal({ glyphs: "half" })), "half");
  assert.equal(chooseMode("kitty", terminal({ sixel: true, cellHeight: 16 })), "sixel");
  assert.equal(chooseMode("sixel", terminal({ kittyGraphics: true })), "kitty");
  assert.equal(chooseMode("sixel", terminal({ sixel: true, cellHeight: 0 })), "half");
  assert.equal(chooseMode("kitty", terminal({ kittyGraphics: true, colors: "mono" })), "half");
  assert.deepEqual(availableModes(terminal({ glyphs: "ascii" })), ["ascii", "shape"]);
});
