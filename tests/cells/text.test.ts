import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { eastAsianWidth } from "get-east-asian-width";
import { textWidth } from "../../engine/cells/text-width.ts";
import { FrameEncoder, TextLayer } from "../../engine/terminal.ts";
import { VirtualTerminal } from "../../engine/testing.ts";
import { cellOf, openTerminal, send } from "../ansi/terminal.ts";
import { paint } from "./frames.ts";
import { shown } from "./shown.ts";

const plain = (color) => paint(1, 1, () => color);
const linesAfter = (cols, rows, write) => shown(plain(0), cols, rows, {}, write).lines;
const encoderOf = (cols, rows) => new FrameEncoder({ cols, rows, mode: "half", colors: "truecolor", fit: "stretch" });

test("text is aligned, split into lines and clipped", () => {
  const lines = linesAfter(7, 4, (text) => {
    text.write(3, 0, "abc\n日", { align: "center" });
    text.write(6, 2, "xyz", { align: "right" });
    text.write(-2, 3, "0123456789\nlost");
    for (const far of [Number.NaN, Number.POSITIVE_INFINITY, -1e12]) {
      text.write(far, 0, "no 日");
      text.write(0, far, "no");
    }
  });
  assert.deepEqual(lines, ["  abc  ", "  日   ", "    xyz", "2345678"]);
});

test("text fills the last row without scrolling", () => {
  assert.deepEqual(
    linesAfter(5, 2, (text) => text.write(0, 0, "vwxyz\nabcde")),
    ["vwxyz", "abcde"],
  );
});

test("wide, combined and joined characters take their cells", () => {
  assert.deepEqual(
    ["日本", "e\u0301", "👍🏽", "👨‍👩‍👧", "🇳🇿", "❤\ufe0f", "❤", "\u200b"].map(textWidth),
    [4, 1, 2, 2, 2, 2, 1, 0],
  );
  assert.deepEqual(
    linesAfter(6, 1, (text) => text.write(0, 0, "e\u0301日x")),
    ["e\u0301日x  "],
  );
});

test("half of a wide character becomes a space", () => {
  const lines = linesAfter(4, 3, (text) => {
    text.write(-1, 0, "日本語\n 日本\n 日本");
    text.write(0, 1, "a");
    text.write(3, 2, "b");
  });
  assert.deepEqual(lines, [" 本 ", "a 本", "日 b"]);
});

test("what follows an emoji is in the same column whichever width the terminal gives it", () => {
  const text = new TextLayer(6, 2);
  text.write(0, 0, "❤\ufe0fx");
  for (const profile of ["kitty", "xterm"]) {
    const terminal = new VirtualTerminal({ cols: 6, rows: 2, profile });
    terminal.write(encoderOf(6, 2).encode(plain(0), text));
    assert.equal(terminal.cell(2, 0).text, "x");
  }
});

test("both cells of a wide character are repainted when a narrow one replaces it", () => {
  const [terminal, encoder, text] = [openTerminal(4, 1), encoderOf(4, 1), new TextLayer(4, 1)];
  for (const string of ["日", "a"]) {
    text.clear();
    text.write(0, 0, string, { background: "blue" });
    send(terminal, encoder.encode(plain(0x008000), text));
  }
  assert.deepEqual(
    [0, 1].map((col) => cellOf(terminal, col, 0).paper),
    [0x0000ff, 0x008000],
  );
});

test("control characters never reach the terminal", () => {
  assert.deepEqual(
    linesAfter(9, 1, (text) => text.write(0, 0, "a\x1b[2J\x07\x9b\r\tb")),
    ["a[2J b   "],
  );
  const units = [
    "\x1b",
    "\x9b",
    "\x07",
    "\0",
    "\x7f",
    "\r",
    "\u202e",
    "\u0301",
    "\u200d",
    "\u0600",
    "\ud800",
    "a",
    "👍",
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...units) }), (string) => {
    const text = new TextLayer(30, 1);
    text.fill(20, 0, 4, 1, string);
    text.write(0, 0, string);
    const output = new TextDecoder("utf-8", { fatal: true }).decode(encoderOf(30, 1).encode(plain(0), text));
    assert.doesNotMatch(output.replaceAll("\x1b[", "\0\0").replace(/\0\0[\d;]*[mHXCD]/g, ""), /[\p{Cc}\u202e]/u);
  });
  return fc.assert(property, { seed: 3, numRuns: 300 });
});

test("text has its own style, and is otherwise legible on the picture's colour", () => {
  const cellOn = (color, style) => shown(plain(color), 2, 1, {}, (text) => text.write(0, 0, "a", style)).cells[0];
  assert.deepEqual(cellOn(0x000080), { text: "a", ink: 0xffffff, paper: 0x000080, attributes: 0 });
  assert.deepEqual(cellOn(0xffffc0), { text: "a", ink: 0, paper: 0xffffc0, attributes: 0 });
  const style = { color: "red", background: "#123456", bold: true, underline: true };
  assert.deepEqual(cellOn(0, style), { text: "a", ink: 0xff0000, paper: 0x123456, attributes: 0b1001 });
});

test("the short cut for common wide characters agrees with the Unicode tables", () => {
  const codes = [0x3000, 0x9f00, 0xab80, 0xd700, 0x1f580].flatMap((first) =>
    [...Array(0x200).keys()].map((n) => first + n),
  );
  for (const code of codes.filter(
    (each) => /[\p{L}\p{So}]/u.test(String.fromCodePoint(each)) && (each < 0xd7b0 || each > 0xffff),
  )) {
    assert.equal(textWidth(String.fromCodePoint(code)), eastAsianWidth(code), code.toString(16));
  }
  assert.equal(textWidth("\u3099"), 0);
});
