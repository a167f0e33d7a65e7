import assert from "node:assert/strict";
import { test } from "node:test";
import { Palette, paletteColor } from "../../engine/cells/palette.ts";
import { CELL_MODES } from "../../engine/core/capabilities.ts";
import { Attribute, DEFAULT_COLOR } from "../../engine/core/cell-grid.ts";
import { swapRedBlue } from "../../engine/core/color.ts";
import { FrameEncoder } from "../../engine/terminal.ts";
import { colorError, lookIn } from "../ansi/terminal.ts";
import { noise, paint, sketch } from "./frames.ts";
import { shown } from "./shown.ts";

const gradient = paint(32, 16, (x, y) => ((x * 8) << 16) | ((y * 16) << 8) | 90);
const outputOf = (options) =>
  new TextDecoder().decode(new FrameEncoder({ cols: 32, rows: 8, mode: "half", ...options }).encode(gradient));

test("each of the cube's colours and the greys is its own nearest", () => {
  const palette = new Palette("256");
  for (let slot = 16; slot < 256; slot++) assert.equal(palette.nearest(paletteColor(slot)) & 255, slot);
});

test("256 colours leave out the theme's, and are never far off", () => {
  const palette = new Palette("256");
  for (let i = 0; i < 3000; i++) {
    const slot = palette.nearest(noise(i, 0)) & 255;
    assert.ok(slot >= 16 && colorError(paletteColor(slot), noise(i, 0)) < 95);
  }
});

test("16 colours keep the hues of muted colours apart", () => {
  const palette = new Palette("16");
  const hues = [0x000000, 0xa04040, 0x3a7d44, 0xd6b878, 0x2c60a0, 0x9050a0, 0x40a0a0, 0xffffff];
  assert.deepEqual(
    hues.map((color) => palette.nearest(swapRedBlue(color)) & 7),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
});

test("each depth uses only its own sequences", () => {
  const parameters = (colors) =>
    Array.from(outputOf({ colors }).matchAll(/\[([\d;]*)m/g), (match) => match[1]).join(";");
  assert.match(parameters("truecolor"), /^0(;[34]8;2;\d+;\d+;\d+)+$/);
  assert.match(parameters("256"), /^0(;[34]8;5;\d+)+$/);
  assert.match(parameters("16"), /^0(;(3|4|9|10)[0-7])+$/);
  assert.equal(parameters("mono"), "0");
});

test("text does not vanish when its colour and its background's share a palette entry", () => {
  for (const colors of ["256", "16"]) {
    const [cell] = shown(gradient, 2, 1, { colors }, (text) =>
      text.write(0, 0, "a", { color: 0xd80404, background: 0xd00000 }),
    ).cells;
    assert.notEqual(cell.ink, cell.paper);
  }
});

test("monochrome shows dark colours on black, and a highlight as inverse text", () => {
  assert.deepEqual(shown(sketch([".b..", ".bb."], { b: 0x0000ff }), 4, 1, { colors: "mono" }).lines, [" █▄ "]);
  const highlight = (text) => text.write(0, 0, "a", { color: "black", background: "gold" });
  assert.equal(shown(gradient, 2, 1, { colors: "mono" }, highlight).cells[0].attributes, Attribute.inverse);
});

test("dithering mixes palette colours to the true one on average", () => {
  const { cells } = shown(
    paint(1, 1, () => 0x9b0000),
    8,
    4,
    { colors: "256", dither: true },
  );
  const reds = cells
    .flatMap(({ text, ink, paper }) => [text === " " ? paper : ink, paper])
    .map((color) => paletteColor(color & 255) & 255);
  assert.deepEqual(new Set(reds), new Set([135, 175]));
  assert.ok(Math.abs(reds.reduce((sum, red) => sum + red) / reds.length - 0x9b) <= 5);
});

test("dithering does not shimmer: a change to one cell changes no other", () => {
  const changed = { ...gradient, data: gradient.data.slice().fill(255, 32 * 4, 33 * 4) };
  for (const colors of ["256", "16", "mono"]) {
    const looks = (frame, dither) => shown(frame, 32, 8, { colors, dither }).cells.map(lookIn("half", colors));
    const [before, after] = [looks(gradient, true), looks(changed, true)];
    assert.notDeepEqual(before, looks(gradient, false));
    assert.notDeepEqual(after[0], before[0]);
    assert.deepEqual(after.slice(1), before.slice(1));
  }
});

test("a light theme never shows through: every cell has a background of its own", () => {
  const frame = sketch(["....", ".##.", "....", "...."]);
  for (const mode of CELL_MODES) {
    for (const colors of ["truecolor", "256", "16"]) {
      const { cells } = shown(frame, 40, 4, { mode, colors, fit: "letterbox" }, (text) => text.write(0, 0, "hi"));
      for (const { text, ink, paper } of cells)
        assert.ok(paper !== DEFAULT_COLOR && (text === " " || ink !== DEFAULT_COLOR));
    }
  }
});
