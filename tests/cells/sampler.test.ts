import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Sampler } from "../../engine/cells/sampler.ts";
import { Viewport } from "../../engine/cells/viewport.ts";
import { pixelWords } from "../../engine/core/image.ts";
import { noise, paint } from "./frames.ts";

/** The samples of a frame stretched over `across` × `down`, in cells of `lines` samples. */
function sample(frame, across, down, lines) {
  const grid = { width: across, height: down / lines };
  const viewport = new Viewport({ x: 0, y: 0, ...grid }, frame.width, frame.height);
  const sampler = new Sampler(viewport, grid, { width: 1, height: lines }, 0);
  return Array.from({ length: grid.height }, (_, row) => {
    sampler.sampleRow(pixelWords(frame), row);
    return [...sampler.samples];
  }).flat();
}

/** The exact mean of one channel over a box with fractional edges. */
function boxMean({ width, data }, channel, left, top, boxWidth, boxHeight) {
  const overlap = (at, from, length) => Math.min(at + 1, from + length) - Math.max(at, from);
  let sum = 0;
  for (let y = Math.floor(top); y < top + boxHeight - 1e-9; y++) {
    for (let x = Math.floor(left); x < left + boxWidth - 1e-9; x++) {
      sum += data[(y * width + x) * 4 + channel] * overlap(x, left, boxWidth) * overlap(y, top, boxHeight);
    }
  }
  return sum / (boxWidth * boxHeight);
}

test("a sample is the mean of the pixels under it, at any ratio up or down", () => {
  const count = fc.integer({ min: 1, max: 9 });
  const ratio = fc.oneof(
    fc.constantFrom(1, 2, 4, 0.5, 4 / 3),
    fc.integer({ min: 1, max: 90 }).map((n) => n / 10),
  );
  const property = fc.property(
    count,
    count,
    fc.integer({ min: 1, max: 4 }),
    ratio,
    ratio,
    (across, rows, lines, x, y) => {
      const down = rows * lines;
      const frame = paint(Math.ceil(across * x), Math.ceil(down * y), noise);
      const [width, height] = [frame.width / across, frame.height / down];
      for (const [at, color] of sample(frame, across, down, lines).entries()) {
        assert.equal(color >>> 24, 0);
        for (let channel = 0; channel < 3; channel++) {
          const wanted = boxMean(
            frame,
            channel,
            (at % across) * width,
            Math.floor(at / across) * height,
            width,
            height,
          );
          // Weights are in 256ths, and each of two passes rounds.
          assert.ok(Math.abs(((color >> (channel * 8)) & 255) - wanted) <= 2.5, `sample ${at}`);
        }
      }
    },
  );
  return fc.assert(property, { seed: 2, numRuns: 600 });
});

test("a plain frame keeps its exact colour at any ratio", () => {
  for (const size of [1, 5, 12, 17, 24, 48, 700]) {
    for (const color of [0xffffff, 0x010101, 0x7fc97f]) {
      assert.deepEqual(
        new Set(
          sample(
            paint(size, size, () => color),
            12,
            12,
            3,
          ),
        ),
        new Set([color]),
      );
    }
  }
});

test("a thin line survives a large reduction", () => {
  assert.deepEqual(
    sample(
      paint(32, 16, (x) => (x === 21 ? 0xffffff : 0)),
      2,
      1,
      1,
    ),
    [0, 0x101010],
  );
});
