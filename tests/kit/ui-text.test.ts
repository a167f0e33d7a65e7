import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { textWidth } from "glyphcade";
import { drawBar, drawPanel, drawText, wrapText } from "glyphcade/kit";
import { play } from "glyphcade/testing";

const shown = async (draw, options) => (await play({ draw }, { cols: 16, rows: 5, ...options })).lines();
const NO_UTF8 = { colors: "mono", capabilities: { glyphs: "ascii" } };

test("text wraps at spaces, after hyphens and between wide characters", () => {
  const cases = [
    ["one two three", 7, ["one two", "three"]],
    ["one    two", 4, ["one", "two"]],
    ["  indented text", 10, ["  indented", "text"]],
    ["well-known", 7, ["well-", "known"]],
    ["at -5", 4, ["at", "-5"]],
    ["a abcdefghij", 4, ["a", "abcd", "efgh", "ij"]],
    ["a\r\n\nb\tc\n", 5, ["a", "", "b c", ""]],
    ["", 5, [""]],
    ["日本語です。次", 10, ["日本語で", "す。次"]],
    ["あい「うえ」", 6, ["あい", "「う", "え」"]],
    ["안녕 하세요", 8, ["안녕", "하세요"]],
    ["e\u0301e\u0301e\u0301", 2, ["e\u0301e\u0301", "e\u0301"]],
    ["👨‍👩‍👧🇯🇵👍🏽", 5, ["👨‍👩‍👧🇯🇵", "👍🏽"]],
    ["10\u00a0km away", 6, ["10\u00a0km", "away"]],
    ["日本", 1, ["日", "本"]],
  ];
  for (const [text, width, lines] of cases) assert.deepEqual(wrapText(text, width), lines);
  assert.throws(() => wrapText("a", 0), /found a width of 0/);
});

test("wrapped lines fit, and lose nothing but spaces", async () => {
  const piece = fc.constantFrom("a", "word", " ", " ", "-", "\n", "\t", "語", "。", "「", "e\u0301", "👍🏽", "한");
  const property = fc.property(fc.array(piece, { maxLength: 60 }), fc.integer({ min: 2, max: 20 }), (pieces, width) => {
    const lines = wrapText(pieces.join(""), width);
    for (const line of lines) assert.ok(textWidth(line) <= width);
    assert.equal(lines.join("").replace(/\s/g, ""), pieces.join("").replace(/\s/g, ""));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a long text is never broken inside a character", () => {
  for (const character of ["👍🏽", "🇯🇵", "👨‍👩‍👧", "e\u0301", "\r\n"]) {
    for (let shift = 0; shift < 8; shift++) {
      const lines = wrapText(`${"a".repeat(shift)}\n${character.repeat(300)}`, 1).slice(Math.max(1, shift));
      assert.deepEqual(lines, character === "\r\n" ? Array(301).fill("") : Array(300).fill(character));
    }
  }
});

test("a panel frames its text, which stops at its edges", async () => {
  const draw = (g, screen) => {
    const inside = drawPanel(g, screen, { title: "日本語のタイトル", width: 14, height: 4 });
    assert.equal(drawText(g, screen, "one two three four five", { ...inside, align: "right" }), 2);
  };
  assert.deepEqual(await shown(draw), [" ┌─ 日本語… ──┐", " │    one two │", " │ three four │", " └────────────┘", ""]);
});

test("text with no position is centred in the terminal", async () => {
  const lines = await shown((g, screen) => drawText(g, screen, "hi\nthere", { align: "center" }));
  assert.deepEqual(lines, ["", "       hi", "     there", "", ""]);
});

test("with no UTF-8, panels and bars are ASCII", async () => {
  const draw = (g, screen) => drawBar(g, screen, 0.5, drawPanel(g, screen, { title: "A long title", height: 3 }));
  const lines = await shown(draw, { ...NO_UTF8, rows: 3 });
  assert.deepEqual(lines, ["+- A long ti~ -+", "| ######------ |", "+--------------+"]);
});

test("a bar is empty only at 0, and full only at 1", async () => {
  const barOf = async (fraction, options) =>
    (await shown((g, screen) => drawBar(g, screen, fraction, { col: 0, row: 0, width: 4 }), options))[0];
  const bars = await Promise.all([-1, Number.NaN, 0, 0.001, 0.999, 1, 9].map((fraction) => barOf(fraction, NO_UTF8)));
  assert.deepEqual(bars, ["----", "----", "----", "#---", "###-", "####", "####"]);
  assert.equal(await barOf(0.3125), "█▎░░");
});

test("a bad place or border is named", async () => {
  await assert.rejects(
    shown((g, screen) => drawPanel(g, screen, { col: Number.NaN })),
    /found col: NaN/,
  );
  await assert.rejects(
    shown((g, screen) => drawPanel(g, screen, { border: "round" })),
    /expected "single"/,
  );
});
