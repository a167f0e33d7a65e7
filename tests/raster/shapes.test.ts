import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { printSize } from "../../engine/raster/font.ts";
import { check, drawn, HEIGHT, ink, near, picture, pixelAt, WIDTH } from "./support.ts";

const point = fc.record({ x: near, y: near });
const inkOf = (draw, width?, height?) => ink(drawn(draw, width, height));

/** One step along the longer axis for each pixel, rounding the other. */
function onLine(a, b, x, y) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const between = (value, from, to) => value >= Math.min(from, to) && value <= Math.max(from, to);
  if (!between(x, a.x, b.x) || !between(y, a.y, b.y)) return false;
  if (dx === 0 || dy === 0) return true;
  if (Math.abs(dx) <= Math.abs(dy)) return x === Math.floor(a.x + ((y - a.y) * dx) / dy + 0.5);
  const exact = a.y + ((x - a.x) * dy) / dx;
  return y === (dx * dy > 0 ? Math.floor(exact + 0.5) : Math.ceil(exact - 0.5));
}

const edgesOf = (points) => points.map((to, index) => [points.at(index - 1), to]);
const onOutline = (points, x, y) => edgesOf(points).some(([a, b]) => onLine(a, b, x, y));
const isEnclosed = (points, x, y) =>
  edgesOf(points).filter(([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)).length %
    2 ===
  1;

test("lines match a reference, from either end", async () => {
  await check([point, point], (a, b) => {
    const expected = picture((x, y) => onLine(a, b, x, y));
    assert.deepEqual(
      inkOf((canvas) => canvas.line(a.x, a.y, b.x, b.y, "red")),
      expected,
    );
    assert.deepEqual(
      inkOf((canvas) => canvas.line(b.x, b.y, a.x, a.y, "red")),
      expected,
    );
  });
});

test("a line stays exact when one end is very far away", () => {
  assert.deepEqual(
    inkOf((canvas) => canvas.line(1e15, 1e15, 1, 1, "red"), 3, 3),
    ["...", ".#.", "..#"],
  );
});

test("rectangles match a reference, filled and in outline", async () => {
  await check([point, near, near, fc.boolean()], (at, width, height, outline) => {
    const inside = (x, y, inset) =>
      x >= at.x + inset && x < at.x + width - inset && y >= at.y + inset && y < at.y + height - inset;
    assert.deepEqual(
      inkOf((canvas) => canvas.rect(at.x, at.y, width, height, "red", { outline })),
      picture((x, y) => inside(x, y, 0) && !(outline && inside(x, y, 1))),
    );
  });
});

test("an ellipse holds the pixels inside its equation, and its outline is its edge", async () => {
  const radius = fc.integer({ min: 0, max: 20 });
  await check([point, radius, radius, fc.boolean()], (at, radiusX, radiusY, outline) => {
    const inside = (x, y) => ((x - at.x) / (radiusX + 0.4)) ** 2 + ((y - at.y) / (radiusY + 0.4)) ** 2 <= 1;
    const isDeep = (x, y) => inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) && inside(x, y + 1);
    assert.deepEqual(
      inkOf((canvas) => canvas.ellipse(at.x, at.y, radiusX, radiusY, "red", { outline })),
      picture((x, y) => inside(x, y) && !(outline && isDeep(x, y))),
    );
  });
});

test("the smallest circles are round", () => {
  assert.deepEqual(
    inkOf((canvas) => canvas.circle(1, 1, 1, "red"), 3, 3),
    [".#.", "###", ".#."],
  );
});

test("polygons are their outline and what it encloses by the even-odd rule", async () => {
  await check([fc.array(point, { maxLength: 7 }), fc.boolean(), fc.constantFrom(1, 0.5)], (points, outline, alpha) => {
    assert.deepEqual(
      inkOf((canvas) => canvas.polygon(points, "red", { outline, alpha })),
      picture((x, y) => onOutline(points, x, y) || (!outline && isEnclosed(points, x, y))),
    );
  });
});

test("a triangle is the polygon with the same corners", async () => {
  await check([point, point, point, fc.boolean()], (a, b, c, outline) => {
    assert.deepEqual(
      inkOf((canvas) => canvas.triangle(a.x, a.y, b.x, b.y, c.x, c.y, "red", { outline })),
      inkOf((canvas) => canvas.polygon([a, b, c], "red", { outline })),
    );
  });
});

test("no translucent shape paints a pixel twice", async () => {
  await check([point, point, point, point, fc.boolean()], (a, b, c, d, outline) => {
    const options = { outline, alpha: 0.5 };
    for (const draw of [
      (canvas) => canvas.line(a.x, a.y, b.x, b.y, "red", options),
      (canvas) => canvas.rect(a.x, a.y, b.x, b.y, "red", options),
      (canvas) => canvas.ellipse(a.x, a.y, b.x, b.y, "red", options),
      (canvas) => canvas.triangle(a.x, a.y, b.x, b.y, c.x, c.y, "red", options),
      (canvas) => canvas.polygon([a, b, c, d], "red", options),
    ]) {
      assert.ok(drawn(draw).data.every((value, at) => at % 4 !== 3 || value === 0 || value === 128));
    }
  });
});

test("alpha follows the source-over formula, whatever lies below", async () => {
  const byte = fc.integer({ min: 0, max: 255 });
  await check([byte, fc.oneof(byte, fc.constant(255)), byte, byte], (below, belowAlpha, above, aboveAlpha) => {
    const [under, over] = [belowAlpha / 255, aboveAlpha / 255];
    const canvas = drawn((canvas) => {
      canvas.rect(0, 0, 2, 1, below * 0x010101, { alpha: under });
      canvas.rect(0, 0, 1, 1, above * 0x010101, { alpha: over });
      canvas.pixel(1, 0, above * 0x010101, { alpha: over });
    });
    const total = over + under * (1 - over);
    const grey = total && (above * over + below * under * (1 - over)) / total;
    const found = pixelAt(canvas, 0, 0);
    for (const [at, value] of [grey, grey, grey, total * 255].entries()) assert.ok(Math.abs(found[at] - value) < 1.1);
    assert.deepEqual(pixelAt(canvas, 1, 0), found);
  });
});

test("every spelling of a colour gives the same pixel, and a wrong one is named", () => {
  const canvas = drawn(() => {});
  for (let shade = 0; shade < 3000; shade++) canvas.clear(`#${shade.toString(16).padStart(6, "0")}`);
  for (const color of [0xff0000, "#ff0000", "#F00", "red", "Red"]) {
    canvas.clear(0);
    canvas.pixel(WIDTH - 0.5, HEIGHT - 0.5, color);
    assert.deepEqual(pixelAt(canvas, WIDTH - 1, HEIGHT - 1), [255, 0, 0, 255]);
  }
  assert.throws(() => canvas.rect(0, 0, 1, 1, "rde"), /Cannot use "rde" as a colour/);
});

test("text is printed, aligned, scaled and measured", () => {
  assert.deepEqual(
    inkOf((canvas) => canvas.print(7, 0, "Hé", "red", { align: "right" }), 7, 5),
    ["#.#....", "#.#..#.", "###.###", "#.#.#..", "#.#..##"],
  );
  const small = inkOf((canvas) => canvas.print(0, 0, "ab\nc", "red"));
  assert.deepEqual(
    inkOf((canvas) => canvas.print(0, 0, "ab\nc", "red", { scale: 2 })),
    picture((x, y) => small[y >> 1][x >> 1] === "#"),
  );
  assert.deepEqual(printSize("ab\nc", 2), { width: 14, height: 26 });
});

test("every printable character has a glyph of its own", () => {
  const glyph = (index) => inkOf((canvas) => canvas.print(0, 0, String.fromCharCode(32 + index), "red"), 3, 6).join();
  assert.equal(new Set(Array.from({ length: 95 }, (_, index) => glyph(index))).size, 95);
});
