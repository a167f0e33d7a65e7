import assert from "node:assert/strict";
import { test } from "node:test";
import { COLOR_DEPTHS, FITS, MODES } from "../../engine/core/capabilities.ts";
import { FrameEncoder, TextLayer } from "../../engine/terminal.ts";
import { noise, paint } from "../cells/frames.ts";
import { cellOf, colorError, openTerminal, send } from "./terminal.ts";

const OPTIONS = { cols: 8, rows: 4, mode: "half", colors: "truecolor" };
const encoderWith = (options) => new FrameEncoder({ ...OPTIONS, ...options });
const frame = paint(16, 16, noise);

test("bad options are refused with their name and value", () => {
  for (const [options, message] of [
    [{ cols: 0 }, /found cols 0, expected a whole number from 1 to 4096/],
    [{ rows: 2.5 }, /found rows 2.5/],
    [{ rows: undefined }, /found rows undefined/],
    [{ cols: 4096, rows: 4096 }, /found 4096×4096 cells, expected at most/],
    [{ mode: "auto" }, /found mode "auto", expected one of "ascii"/],
    [{ colors: 256 }, /found colors 256, expected one of "truecolor", "256"/],
    [{ fit: "cover" }, /found fit "cover"/],
    [{ tolerance: -1 }, /tolerance: found -1/],
    [{ tolerance: Number.NaN }, /tolerance: found NaN/],
    [{ background: "bleu" }, /bleu/],
    [{ mode: "sixel", capabilities: { cellWidth: 7.5, cellHeight: 16 } }, /found cellWidth 7.5/],
  ]) {
    assert.throws(() => encoderWith(options), message);
  }
  assert.throws(() => new FrameEncoder(), /found undefined, expected { cols, rows, mode, colors }/);
});

test("a bad frame is refused, and the encoder carries on as if it had not come", () => {
  const encoder = encoderWith();
  encoder.encode(frame);
  for (const [bad, message] of [
    [undefined, /found undefined, expected { width, height, data }/],
    [{ ...frame, width: 0 }, /found the size 0×16/],
    [{ ...frame, height: 1.5 }, /found the size 16×1.5/],
    [{ ...frame, width: 1e9 }, /at most \d+ pixels/],
    [{ ...frame, data: frame.data.subarray(4) }, /found 1020 bytes of data, expected 1024/],
    [{ ...frame, data: [...frame.data] }, /found data of type Array/],
    [{ ...frame, data: undefined }, /found data of type undefined/],
  ]) {
    assert.throws(() => encoder.encode(bad), message);
  }
  assert.throws(() => encoder.encode(frame, new TextLayer(9, 4)), /text layer of 9×4 cells, expected 8×4/);
  assert.equal(encoder.encode(frame).length, 0);
});

test("alpha, and where the pixels lie in memory, make no difference", () => {
  for (const mode of MODES) {
    for (const size of [5, 8, 16, 37, 200]) {
      const opaque = paint(size, size, noise);
      const data = new Uint8ClampedArray(opaque.data.length + 1).subarray(1);
      data.set(opaque.data.map((byte, at) => (at % 4 === 3 ? at : byte)));
      assert.deepEqual(encoderWith({ mode }).encode({ ...opaque, data }), encoderWith({ mode }).encode(opaque));
    }
  }
});

test("a frame that is changed in place is seen, also after it has stood still, and so is its text", () => {
  const [encoder, reused, text] = [encoderWith({ fit: "stretch" }), paint(7, 9, () => 0), new TextLayer(8, 4)];
  const sends = () => encoder.encode(reused, text).length > 0;
  for (const [turn, pixel] of [0, 62, 31].entries()) {
    for (let wait = 0; wait < 1 + turn * 2; wait++) sends();
    text.write(turn, 1, "x");
    assert.deepEqual([sends(), sends()], [true, false]);
    text.clear();
    assert.deepEqual([sends(), sends(), sends()], [true, false, false]);
    reused.data[pixel * 4] = 255;
    assert.deepEqual([sends(), sends(), sends()], [true, false, false]);
  }
  assert.notEqual(encoder.encode({ ...reused, width: 9, height: 7 }).length, 0);
});

test("the smallest grids and the thinnest frames work in every mode, and a repeat sends nothing", () => {
  for (const [index, mode] of MODES.entries()) {
    for (const [turn, fit] of FITS.entries()) {
      for (const [cols, rows] of [
        [1, 1],
        [3, 2],
      ]) {
        const encoder = encoderWith({ cols, rows, mode, fit, colors: COLOR_DEPTHS[(index + turn) % 4] });
        for (const [width, height] of [
          [1, 1],
          [3000, 1],
          [1, 3000],
        ]) {
          const thin = paint(width, height, noise);
          assert.doesNotMatch(new TextDecoder().decode(encoder.encode(thin)), /NaN|undefined|\0/);
          assert.equal(encoder.encode(thin).length, 0);
        }
      }
    }
  }
});

test("a slow fade stays within the tolerance, and becomes exact at tolerance 0", () => {
  const [terminal, encoder] = [openTerminal(8, 4), encoderWith({ tolerance: 4 })];
  const errorAt = (level) => {
    const bytes = encoder.encode(paint(8, 8, () => level * 0x010101));
    send(terminal, bytes);
    return { error: colorError(cellOf(terminal, 3, 2).paper, level * 0x010101), sent: bytes.length > 0 };
  };
  const steps = Array.from({ length: 99 }, (_, step) => errorAt(20 + step));
  assert.equal(Math.max(...steps.map(({ error }) => error)), 4);
  assert.equal(steps.filter(({ sent }) => sent).length, 20);
  assert.equal(encoder.exact, false);
  encoder.tolerance = 0;
  assert.deepEqual(errorAt(118), { error: 0, sent: true });
  assert.equal(encoder.exact, true);
});

test("ever new graphemes do not pile up, and are still shown right", () => {
  const [terminal, encoder, text] = [openTerminal(8, 4), encoderWith(), new TextLayer(8, 4)];
  for (let i = 0; i < 4400; i++) {
    const grapheme = String.fromCodePoint(0x61 + (i % 26), 0x300 + (i % 101), 0x300 + (i % 7));
    text.write(0, 0, grapheme);
    send(terminal, encoder.encode(frame, text));
    assert.equal(cellOf(terminal, 0, 0).text, grapheme);
  }
});

test("where blocks spill, the cells beside one that is replaced are painted again, once", () => {
  const dot = (at) => paint(8, 8, (x, y) => (x === at && y === 2 ? 0xffffff : 0));
  const spacesToErase = (at, spillingBlocks) => {
    const encoder = encoderWith({ capabilities: { spillingBlocks } });
    encoder.encode(dot(at));
    const text = new TextDecoder().decode(encoder.encode(dot(-1)));
    assert.equal(encoder.encode(dot(-1)).length, 0);
    return text.match(/ /g).length;
  };
  assert.deepEqual([spacesToErase(3, false), spacesToErase(3, true), spacesToErase(7, true)], [1, 3, 2]);
});
