import assert from "node:assert/strict";
import { test } from "node:test";
import { blockGlyphs } from "../../engine/cells/block-glyphs.ts";
import { blockStyle, splitCell } from "../../engine/cells/blocks.ts";
import { lookIn } from "../ansi/terminal.ts";
import { noise, paint, sketch } from "./frames.ts";
import { shown } from "./shown.ts";

const greys = (steps) => paint(steps, 1, (x) => Math.floor(((x + 0.5) * 256) / steps) * 0x010101);

test("ascii picks from the ramp by brightness, in the cell's average colour", () => {
  assert.deepEqual(shown(greys(10), 10, 1, { mode: "ascii" }).lines, [" .:-=+*#%@"]);
  const [cell] = shown(sketch(["r", "g"], { r: 0xc80000, g: 0x00c800 }), 1, 1, { mode: "ascii" }).cells;
  assert.deepEqual(cell, { text: "-", ink: 0x646400, paper: 0, attributes: 0 });
});

test("a game may supply its own ramp, of characters one cell wide", () => {
  assert.deepEqual(shown(greys(4), 4, 1, { mode: "ascii", ramp: "·░ █" }).lines, ["·░ █"]);
  for (const ramp of ["", " \x1b", " 日", "e\u0301"]) {
    assert.throws(() => shown(greys(4), 4, 1, { mode: "ascii", ramp }), /Cannot use the ramp/);
  }
});

test("block glyphs have the numbers that Unicode gives them", () => {
  const at = (mode, masks) => masks.map((mask) => blockGlyphs(mode)[mask]);
  assert.deepEqual(at("sextant", [1, 21, 22, 43, 62]), [0x1fb00, 0x258c, 0x1fb14, 0x1fb28, 0x1fb3b]);
  assert.deepEqual(at("octant", [1, 4, 15, 165, 254]), [0x1cea8, 0x1cd00, 0x2580, 0x259a, 0x1cde5]);
});

for (const [mode, across, lines] of [
  ["half", 1, 2],
  ["quadrant", 2, 2],
  ["sextant", 2, 3],
  ["octant", 2, 4],
]) {
  test(`${mode} shows every pattern of two colours exactly`, () => {
    const count = 1 << (across * lines);
    const colorOf = (mask, part) => ((mask >> part) & 1 ? 0xf03c46 : 0x2c60a0);
    const frame = paint(count * across, lines, (x, y) => colorOf(Math.floor(x / across), y * across + (x % across)));
    for (const [mask, cell] of shown(frame, count, 1, { mode }).cells.entries()) {
      const wanted = Array.from({ length: across * lines }, (_, part) => colorOf(mask, part));
      assert.deepEqual(lookIn(mode, "truecolor")(cell).colors, wanted);
    }
  });

  if (mode === "half") continue;
  test(`the short cuts of ${mode} give the same cells as the general split`, () => {
    const count = 3000;
    const samples = new Int32Array(count * 2 * lines).map((_, at) =>
      noise(noise(at, 0) % (2 + (((at % (count * 2)) >> 1) % 6)), 1),
    );
    const [fitted, split] = [new Int32Array(count * 3), new Int32Array(count * 3)];
    blockStyle(mode).fitRow(samples, count, fitted, 0);
    for (let x = 0; x < count; x++) splitCell(samples, x * 2, count * 2, lines, split, x * 3);
    // The general split is never given a plain cell.
    for (let at = 0; at < split.length; at += 3) if (fitted[at] === 0) split.set([0, split[at + 2], split[at + 2]], at);
    assert.deepEqual(fitted, split);
  });
}

test("braille raises a dot for each lit pixel", () => {
  assert.deepEqual(shown(sketch(["#...##", "....##", "..#.##", ".#..##"]), 3, 1, { mode: "braille" }).lines, ["⢁⠄⣿"]);
  assert.deepEqual(shown(sketch(["..", "..", "..", ".."]), 2, 1, { mode: "braille" }).lines, ["  "]);
});

test("shape draws each edge with a character that runs along it", () => {
  const strokesOf = (isLit) => {
    const { lines } = shown(
      paint(240, 240, (x, y) => (isLit(x - 120, y - 120) ? 0xffffff : 0)),
      24,
      12,
      { mode: "shape" },
    );
    return lines.map((line) => line.trim());
  };
  for (const line of strokesOf((x) => x > 4)) assert.match(line, /^\|@+$/);
  for (const line of strokesOf((x, y) => 2 * x > -y + 4)) assert.match(line, /^[.,|]?\/[/|]?@+$/);
  for (const line of strokesOf((x, y) => 2 * x > y + 4)) assert.match(line, /^[`'|]?\\[\\|]?@+$/);
  assert.equal(strokesOf((_, y) => y >= 15)[6], "_".repeat(24));
  const ball = strokesOf((x, y) => x * x + y * y < 100 * 100).join("\n");
  assert.match(ball, /^[ -~\n]+$/);
  assert.match(ball, /^[(|]@+[)|]$/m);
});
