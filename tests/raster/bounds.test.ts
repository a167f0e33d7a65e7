import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { sprite } from "../../engine/raster/sprite.ts";
import { check, drawn, ink, near, picture, wild } from "./support.ts";

const art = sprite(["#####", "#...#", "##.##"], { "#": "red" });
const DRAWINGS = {
  pixel: (canvas, [x, y], options) => canvas.pixel(x, y, "red", options),
  line: (canvas, n, options) => canvas.line(...n.slice(0, 4), "red", options),
  rect: (canvas, n, options) => canvas.rect(...n.slice(0, 4), "red", options),
  ellipse: (canvas, n, options) => canvas.ellipse(...n.slice(0, 4), "red", options),
  triangle: (canvas, n, options) => canvas.triangle(...n.slice(0, 6), "red", options),
  polygon: (canvas, n, options) =>
    canvas.polygon(
      [0, 2, 4, 6].map((at) => ({ x: n[at], y: n[at + 1] })),
      "red",
      options,
    ),
  print: (canvas, [x, y, scale]) => canvas.print(x, y, "Hi\nthere", "red", { scale, align: "center" }),
  image: (canvas, [x, y], { outline }) => canvas.image(art, x, y, { flipX: outline }),
  "turned image": (canvas, [x, y, scale, rotation]) => canvas.image(art, x, y, { scale, rotation }),
  "part of an image": (canvas, [x, y, u, v, width, height]) =>
    canvas.image(art, x, y, { region: { x: u % 5, y: v % 3, width, height } }),
};
const eight = (number) => fc.array(number, { minLength: 8, maxLength: 8 });
const options = fc.record({ outline: fc.boolean(), alpha: fc.constantFrom(1, 0.5) });
const rect = (number) => fc.record({ x: number, y: number, width: number, height: number });

for (const [name, draw] of Object.entries(DRAWINGS)) {
  // A write past the end of a row would land outside the clip rectangle, or differ from the unclipped drawing.
  test(`${name}: with any numbers, clipping only hides pixels, and nothing is left behind`, async () => {
    const afterwards = (canvas) => {
      canvas.reset();
      canvas.clear();
      DRAWINGS.polygon(canvas, [-1, -1, 30, -1, 9, 9, -1, 30], {});
      DRAWINGS.line(canvas, [22, 0, 20, 16], {});
    };
    const clean = drawn(afterwards).data;
    await check(
      [fc.oneof(eight(near), eight(wild)), options, rect(near)],
      (numbers, options, clip) => {
        const whole = ink(drawn((canvas) => draw(canvas, numbers, options)));
        const canvas = drawn((canvas) => {
          canvas.clip(clip);
          draw(canvas, numbers, options);
        });
        const shows = (x, y) => x >= clip.x && x < clip.x + clip.width && y >= clip.y && y < clip.y + clip.height;
        assert.deepEqual(
          ink(canvas),
          picture((x, y) => shows(x, y) && whole[y][x] === "#"),
        );
        afterwards(canvas);
        assert.deepEqual(canvas.data, clean);
      },
      200,
    );
  });

  test(`${name}: the camera shows another part of the same picture`, async () => {
    const shift = fc.integer({ min: 0, max: 9 });
    await check(
      [eight(near), options, shift, shift],
      (numbers, options, x, y) => {
        const whole = ink(drawn((canvas) => draw(canvas, numbers, options), 32, 26));
        const moved = drawn((canvas) => {
          canvas.camera(x + 0.5, y);
          draw(canvas, numbers, options);
        });
        assert.deepEqual(
          ink(moved),
          picture((column, row) => whole[row + y][column + x] === "#"),
        );
      },
      60,
    );
  });

  test(`${name}: NaN draws nothing`, () => {
    for (const at of [0, 1]) {
      const canvas = drawn((canvas) => draw(canvas, [2, 2, 5, 6, 9, 3, 1, 1].with(at, Number.NaN), {}));
      assert.deepEqual(
        ink(canvas),
        picture(() => false),
      );
    }
  });
}

test("any clip rectangle and camera are safe", async () => {
  await check([rect(wild), wild, wild], (clip, x, y) => {
    const canvas = drawn((canvas) => {
      canvas.clip(clip);
      canvas.camera(x, y);
      for (const draw of Object.values(DRAWINGS)) draw(canvas, [2, 2, 5, 6, 9, 3, 1, 1], {});
      canvas.clear("red");
    });
    const spans = (at, from, length) => at >= Math.floor(from) && at < Math.floor(from + length);
    assert.deepEqual(
      ink(canvas),
      picture((x, y) => spans(x, clip.x, clip.width) && spans(y, clip.y, clip.height)),
    );
  });
});
