import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { paint, VirtualTerminal } from "glyphcade/testing";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at));

function painted(output, cols = 1, rows = 1) {
  const terminal = new VirtualTerminal({ cols, rows });
  terminal.write(output);
  return paint(terminal);
}
const digest = ({ data }) => createHash("sha256").update(data).digest("hex").slice(0, 16);
const pixel = ({ width, data }, x, y) => Buffer.from(data).readUIntBE((y * width + x) * 4, 3);
const inkOf = (image, xs, ys) => ys.map((y) => xs.map((x) => (pixel(image, x, y) ? "#" : ".")).join(""));

// If this fails, every user's fixtures fail. Undo the change; do not update the digest.
test("the painter's look never changes", () => {
  const narrow = [range(0x20, 0x7e), range(0xa0, 0x2ff), range(0x384, 0x4ff), range(0x2010, 0x2027)];
  const symbols = [range(0x2030, 0x205e), range(0x2070, 0x20bf), range(0x2100, 0x28ff)];
  const blocks = [range(0x1fb00, 0x1fbef), range(0x1cd00, 0x1ceaf)];
  const glyphs = `${[narrow, symbols, blocks].flat(2).join("")}日👍❤\ufe0f🇯🇵e\u0301x\u0301`;
  const styled = [1, 2, 3, 4, 5, 7, 8, 9].map((code) => `\x1b[0;${code};33;44m${range(0x20, 0x7e).join("")}▌┼`);
  const palette = Array.from({ length: 256 }, (_, slot) => `\x1b[0;48;5;${slot}m `);
  assert.equal(digest(painted(glyphs + styled.join("") + palette.join(""), 100, 56)), "c8b4359672bd37cd");
});

test("blocks ink exactly the parts that Unicode names", () => {
  const quarters = (glyph) => inkOf(painted(glyph), [1, 6], [1, 5, 9, 13]).join(" ");
  assert.equal(quarters("▞"), ".# .# #. #.");
  assert.equal(quarters("\u{1cd00}"), ".. #. .. .."); // BLOCK OCTANT-3
  assert.equal(quarters("\u{1cde5}"), ".# ## ## ##"); // BLOCK OCTANT-2345678
  assert.equal(quarters("⡊"), ".# #. .. #."); // BRAILLE PATTERN DOTS-247
  assert.deepEqual(inkOf(painted("\u{1fb17}"), [3, 4], [4, 5, 10, 11]), ["#.", ".#", ".#", "#."]); // SEXTANT-145
  assert.deepEqual(inkOf(painted("▃"), [0, 7], [9, 10]), ["..", "##"]);
});

test("box lines meet across cells", () => {
  const image = painted("┌╥\r\n╰╫", 2, 2);
  assert.deepEqual(inkOf(image, [7, 8], [6, 7, 8, 9]), ["..", "##", "##", ".."]);
  assert.deepEqual(
    inkOf(
      image,
      range(0, 15).map((_, x) => x),
      [15, 16],
    ),
    ["...##....##..##.", "...##....##..##."],
  );
});

test("colours, inverse, dim and hidden are painted", () => {
  const colors = (sgr) => [0, 15].map((y) => pixel(painted(`\x1b[38;2;200;100;50;48;5;21;${sgr}m▀`), 0, y));
  assert.deepEqual(colors(10), [0xc86432, 0x0000ff]);
  assert.deepEqual(colors(7), [0x0000ff, 0xc86432]);
  assert.deepEqual(colors(2), [0x643298, 0x0000ff]);
  assert.deepEqual(colors(8), [0x0000ff, 0x0000ff]);
});

test("characters paint differently from each other, in the font or not", () => {
  const outside = [range(0x5d0, 0x5ea), range(0x4e00, 0x4eff), range(0x1f600, 0x1f64f), range(0x24e00, 0x24e0f)];
  const glyphs = [
    range(0x20, 0x7e),
    outside,
    "🇯🇵",
    "🇵🇯",
    "👍",
    "👍🏽",
    "👍🏿",
    "x\u0301",
    "x\u0300",
    "❤",
    "❤\ufe0f",
  ].flat(2);
  assert.equal(new Set(glyphs.map((glyph) => digest(painted(glyph, 2)))).size, glyphs.length);
});
