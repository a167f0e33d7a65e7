import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { sprite } from "../../engine/raster/sprite.ts";
import { check, drawn, ink, near, pixelAt } from "./support.ts";

/** Every pixel differs, with solid, empty and translucent runs. */
const source = drawn(
  (canvas) => {
    for (let at = 0; at < 55; at++) {
      const alpha = [1, 1, 0, 0.4, 1][Math.floor(at / 6) % 5];
      canvas.pixel(at % 11, Math.floor(at / 11), at * 0x040301, { alpha });
    }
  },
  11,
  5,
);

/** Draws a source pixel at a time, as rectangles. */
function reference(canvas, x, y, { region, flipDiagonal, flipX, flipY, scale }) {
  const { x: left, y: top, width, height } = region ?? { x: 0, y: 0, width: source.width, height: source.height };
  const [across, down] = flipDiagonal ? [height, width] : [width, height];
  for (let v = Math.max(top, 0); v < Math.min(top + height, source.height); v++) {
    for (let u = Math.max(left, 0); u < Math.min(left + width, source.width); u++) {
      let [column, row] = flipDiagonal ? [v - top, u - left] : [u - left, v - top];
      if (flipX) column = across - 1 - column;
      if (flipY) row = down - 1 - row;
      const [red, green, blue, alpha] = pixelAt(source, u, v);
      const color = (red << 16) | (green << 8) | blue;
      canvas.rect(x + column * scale, y + row * scale, scale, scale, color, { alpha: alpha / 255 });
    }
  }
}

const onNavy = (draw) =>
  drawn((canvas) => {
    canvas.clear("navy");
    draw(canvas);
  }).data;

test("regions, flips and whole scales match a reference", async () => {
  const small = fc.integer({ min: -2, max: 12 });
  const options = fc.record({
    region: fc.option(fc.record({ x: small, y: small, width: small, height: small }), { nil: undefined, freq: 2 }),
    flipDiagonal: fc.boolean(),
    flipX: fc.boolean(),
    flipY: fc.boolean(),
    scale: fc.constantFrom(1, 1, 2, 3, 7),
  });
  const matches = (x, y, options) =>
    assert.deepEqual(
      onNavy((canvas) => canvas.image(source, x, y, options)),
      onNavy((canvas) => reference(canvas, x, y, options)),
    );
  await check([near, near, options], matches, 1500);
});

test("a half turn and a negative scale are both flips", () => {
  const flipped = onNavy((canvas) => canvas.image(source, 3, 4, { flipX: true, flipY: true }));
  assert.deepEqual(
    onNavy((canvas) => canvas.image(source, 3, 4, { rotation: Math.PI })),
    flipped,
  );
  assert.deepEqual(
    onNavy((canvas) => canvas.image(source, 3, 4, { scale: -1 })),
    flipped,
  );
});

test("rotation is clockwise about the centre", () => {
  const hook = sprite(["###", "#..", "..."], { "#": "red" });
  const turned = drawn((canvas) => canvas.image(hook, 0, 0, { rotation: Math.PI / 2 }), 3, 3);
  assert.deepEqual(ink(turned), [".##", "..#", "..#"]);
});

test("tint multiplies and alpha fades, at any scale", () => {
  const dot = sprite(["o"], { o: 0xff8040 });
  for (const scale of [1, 2]) {
    const canvas = drawn((canvas) => canvas.image(dot, 0, 0, { tint: 0x80ff00, alpha: 0.5, scale }));
    assert.deepEqual(pixelAt(canvas, scale - 1, scale - 1), [128, 128, 0, 128]);
  }
});

test("a canvas drawn on itself is read before it is written", () => {
  const canvas = drawn((canvas) => canvas.pixel(0, 0, "red"), 4, 1);
  canvas.image(canvas, 1, 0);
  assert.deepEqual(ink(canvas), ["##.."]);
});

test("an image is never stale, even when its bytes are unaligned", () => {
  for (const offset of [0, 1]) {
    const image = { width: 1, height: 1, data: new Uint8Array(8).subarray(offset, offset + 4) };
    const canvas = drawn((canvas) => canvas.image(image, 0, 0));
    image.data.set([1, 2, 3, 255]);
    canvas.image(image, 0, 0);
    assert.deepEqual(pixelAt(canvas, 0, 0), [1, 2, 3, 255]);
  }
});

test("what is not an image is refused by name", () => {
  const canvas = drawn(() => {});
  assert.throws(() => canvas.image(Promise.resolve(source), 0, 0), /a promise.*await it/);
  assert.throws(() => canvas.image(undefined, 0, 0), /Cannot draw undefined/);
  assert.throws(() => canvas.image({ ...source, width: 12 }, 0, 0), /220 bytes as 12×5/);
});

test("sprites pad short rows, and name a character that the palette lacks", () => {
  assert.deepEqual(ink(sprite(["🟥 🟥", "🟥"], { "🟥": "red" })), ["#.#", "#.."]);
  assert.throws(() => sprite(["..", ".x"], { o: "red" }), /"x" in row 2, column 2/);
});
