import assert from "node:assert/strict";
import { test } from "node:test";
import { FrameEncoder, TextLayer } from "../../engine/terminal.ts";
import { noise, paint } from "../cells/frames.ts";
import { scenes } from "../support/scenes.ts";
import { NOTCURSES, score } from "./scores.ts";

/** How many times fewer bytes than notcurses quadrants must take: exact, and at tolerance 4. */
const TARGETS = { still: [1], sprites: [1.5], pan: [10], descend: [10], corridor: [1, 3], plasma: [1, 2.5] };

for (const [name, [exactGain, tolerantGain]] of Object.entries(TARGETS)) {
  test(`${name} takes fewer bytes than in notcurses, for as good a picture`, () => {
    const frames = Array.from({ length: 120 }, (_, at) => ({
      width: 400,
      height: 200,
      data: scenes[name](400, 200, at),
    }));
    const check = (mode, tolerance, mostBytes, leastDecibels) => {
      const { bytes, decibels } = score(frames, mode, tolerance);
      assert.ok(bytes <= mostBytes && decibels >= leastDecibels, `${mode}: ${bytes} bytes at ${decibels} dB`);
    };
    for (const [mode, [bytes, decibels]] of Object.entries(NOTCURSES[name])) {
      check(mode, 0, bytes / (mode === "quadrant" ? exactGain : 1), decibels - 0.3);
    }
    const [bytes, decibels] = NOTCURSES[name].quadrant;
    check("quadrant", 4, bytes / (tolerantGain ?? exactGain), name === "plasma" ? 38 : decibels - 0.3);
  });
}

const encoderWith = (options) =>
  new FrameEncoder({ cols: 80, rows: 30, mode: "half", colors: "truecolor", ...options });
const textOf = (bytes) => new TextDecoder().decode(bytes);
/** A world under a camera, with a fixed panel at the top and another at the right. */
const view = (left, top) => paint(80, 60, (x, y) => (y < 4 || x >= 76 ? noise(x, y, 1) : noise(x + left, y + top)));

test("a move in any direction and at any speed reuses the screen, under a fixed panel and text", () => {
  const text = new TextLayer(80, 30);
  text.write(30, 15, "Paused");
  for (const [dx, dy] of [
    [1, 0],
    [-3, 0],
    [25, 0],
    [0, 1],
    [0, -2],
    [0, 9],
    [2, 1],
    [-7, 3],
    [5, -4],
  ]) {
    const encoder = encoderWith();
    const whole = encoder.encode(view(0, 0), text).length;
    const uncovered = Math.abs(dx) / 80 + Math.abs(dy) / 30 + (dy === 0 ? 0 : 4 / 80);
    assert.ok(encoder.encode(view(dx, dy * 2), text).length < whole * (uncovered + 0.03), `${dx}, ${dy}`);
  }
});

test("layers of parallax each move at their own speed", () => {
  const layers = (step) => paint(80, 60, (x, y) => noise(x + step * (1 + Math.floor(y / 20)), y));
  const encoder = encoderWith();
  const whole = encoder.encode(layers(0)).length;
  assert.ok(encoder.encode(layers(1)).length < whole / 15);
});

test("only the sequences that a terminal is known to have are used", () => {
  const finals = (capabilities) => {
    const encoder = encoderWith({ capabilities });
    const stripes = paint(80, 60, (_, y) => (y === 1 ? 0xffffff : 0));
    const output = [view(0, 0), view(1, 2), stripes].map((frame) => textOf(encoder.encode(frame))).join("");
    const found = new Set(Array.from(output.matchAll(/\[[\d;?]*([@-~])/g), (match) => match[1]));
    return [...found.difference(new Set("mHBCD"))].sort().join("");
  };
  assert.equal(finals({ scrolling: false, backgroundErase: false }), "");
  assert.equal(finals({}), "MPX");
  assert.equal(finals({ scrolling: false, repeat: true, synchronizedOutput: true }), "bhl");
});

test("one changed cell costs a move, its colour and a glyph, and a colour is never restated", () => {
  const encoder = encoderWith();
  const dot = (...columns) => paint(80, 60, (x, y) => (columns.includes(x) && y >> 1 === 3 ? 0x010203 : 0));
  encoder.encode(dot());
  assert.equal(textOf(encoder.encode(dot(5))), "\x1b[4;6H\x1b[48;2;1;2;3m ");
  assert.equal(textOf(encoder.encode(dot(5, 9, 20))), "\x1b[4;10H \x1b[10C ");
});

test("changes are found after colours are reduced", () => {
  const encoder = encoderWith({ colors: "256" });
  encoder.encode(paint(80, 60, () => 0xaf5f00));
  assert.equal(encoder.encode(paint(80, 60, () => 0xb06002)).length, 0);
});
