import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { settle } from "../../engine/ansi/encoder-options.ts";
import { placeFrame } from "../../engine/cells/viewport.ts";
import { FITS } from "../../engine/core/capabilities.ts";
import { FrameEncoder, TextLayer } from "../../engine/terminal.ts";
import { noise, paint } from "../cells/frames.ts";
import { Rig } from "../session/rig.ts";
import { BARE, GraphicsTerminal } from "./graphics.ts";
import { colorError } from "./terminal.ts";

const COLORS = [0x000000, 0xffffff, 0x3a7d44, 0xf03c46, 0x2c60a0];
/** Sixel colours are whole percentages. */
const MOST_ERROR = { kitty: 0, sixel: 2 };

function connect(mode, cols, rows, cell, more = {}) {
  const capabilities = { cellWidth: cell.width, cellHeight: cell.height };
  const options = { cols, rows, mode, colors: "truecolor", capabilities, ...more };
  return { options, encoder: new FrameEncoder(options), terminal: new GraphicsTerminal(cols, rows, cell) };
}

const step = fc.record({
  spot: fc.tuple(fc.nat(30), fc.nat(12)),
  label: fc.tuple(fc.nat(30), fc.nat(7), fc.constantFrom("", "Score", "a b")),
  size: fc.oneof({ weight: 4, arbitrary: fc.constant([40, 16]) }, fc.constantFrom([13, 9], [21, 30])),
  invalidates: fc.constantFrom(false, false, false, true),
});
const cellSize = fc.constantFrom({ width: 4, height: 8 }, { width: 5, height: 11 });

for (const mode of ["kitty", "sixel"]) {
  test(`${mode} shows every pixel of random frames, with text that comes and goes`, () => {
    const steps = fc.array(step, { minLength: 3, maxLength: 5 });
    const property = fc.property(
      fc.integer({ min: 12, max: 30 }),
      fc.integer({ min: 5, max: 8 }),
      cellSize,
      fc.constantFrom(...FITS),
      steps,
      (cols, rows, cell, fit, steps) => {
        const { options, encoder, terminal } = connect(mode, cols, rows, cell, { fit });
        for (const { spot, label, size, invalidates } of steps) {
          const colorAt = (x, y) => COLORS[x === spot[0] && y === spot[1] ? 1 : noise(x >> 1, y >> 1) % 5];
          const text = new TextLayer(cols, rows);
          text.write(...label, { background: 0x123456 });
          if (invalidates) encoder.invalidate();
          terminal.write(encoder.encode(paint(...size, colorAt), text));
          assert.equal(encoder.encode(paint(...size, colorAt), text).length, 0, "an unchanged frame sent bytes");
          const viewport = placeFrame(settle(options), ...size);
          const area = viewport.visibleCells({ width: cols, height: mode === "sixel" ? rows - 1 : rows });
          for (let y = 0; y < terminal.height; y++) {
            for (let x = 0; x < terminal.width; x++) {
              const [col, row] = [Math.floor(x / cell.width), Math.floor(y / cell.height)];
              const isInside =
                col >= area.x && col < area.x + area.width && row >= area.y && row < area.y + area.height;
              const letter = row === label[1] ? label[2][col - label[0]] : undefined;
              const pixel = terminal.pixel(x, y);
              if (letter) assert.equal(terminal.text.cell(col, row).text, letter);
              if (!isInside || letter) assert.equal(pixel, isInside && mode === "kitty" ? 0x123456 : BARE);
              else {
                // A point on the border of two pixels may belong to either.
                const isRight = [-1e-6, 1e-6].some((dx) =>
                  [-1e-6, 1e-6].some((dy) => {
                    const point = viewport.toPixel((x + 0.5) / cell.width + dx, (y + 0.5) / cell.height + dy);
                    const wanted =
                      point.x < size[0] && point.y < size[1] ? colorAt(Math.floor(point.x), Math.floor(point.y)) : 0;
                    return pixel !== BARE && colorError(pixel, wanted) <= MOST_ERROR[mode];
                  }),
                );
                assert.ok(isRight, `pixel ${x}, ${y}`);
              }
            }
          }
        }
        assert.equal(terminal.text.scrollbackLength, 0);
      },
    );
    return fc.assert(property, { seed: 5, numRuns: 25 });
  });

  test(`${mode} averages a large frame of many colours, across a wide window`, () => {
    const { encoder, terminal } = connect(mode, 130, 4, { width: 8, height: 16 }, { fit: "stretch" });
    const lines = mode === "sixel" ? 48 : 64;
    const colorAt = (x, y) => ((x >> 3) << 16) | ((y * 3) << 8) | (20 + (x >> 4));
    terminal.write(encoder.encode(paint(2080, lines, (x, y) => colorAt(x >> 1, y) + (x & 1 ? 20 : -20))));
    for (let at = 0; at < 1040 * lines; at += 7) {
      const [x, y] = [at % 1040, Math.floor(at / 1040)];
      assert.ok(colorError(terminal.pixel(x, y), colorAt(x, y)) <= (mode === "kitty" ? 0 : 12), `pixel ${x}, ${y}`);
    }
  });

  test(`${mode} sends little for a small change`, () => {
    const { encoder } = connect(mode, 100, 31, { width: 8, height: 16 });
    const frame = paint(200, 120, (x, y) => COLORS[noise(x, y) % 5]);
    const whole = encoder.encode(frame).length;
    frame.data.fill(99, 50_000, 50_016);
    assert.ok(encoder.encode(frame).length < whole / 20);
  });
}

test("no Kitty image is left after release, and the next frame brings them back", () => {
  const { encoder, terminal } = connect("kitty", 40, 10, { width: 20, height: 40 });
  const frame = paint(40, 20, noise);
  terminal.write(encoder.encode(frame));
  terminal.write(encoder.release());
  assert.equal(terminal.images.size, 0);
  terminal.write(encoder.encode(frame));
  assert.equal(terminal.pixel(790, 390), noise(39, 19));
});

test("no Kitty image is left after a game's change of mode or its exit", () => {
  const game = { size: [8, 8], mode: "kitty", draw: (_, screen) => screen.rect(0, 0, 4, 4, "red") };
  const rig = new Rig(game, { capabilities: { kittyGraphics: true } });
  const imagesAfter = (act) => {
    act();
    const terminal = new GraphicsTerminal(40, 12, { width: 8, height: 16 });
    terminal.write(new TextEncoder().encode(rig.output.slice(rig.output.indexOf("\x1b_Ga=d"))));
    return terminal.images.size;
  };
  const switchTo = (mode) => () => {
    rig.g.host.setMode(mode);
    rig.step(3);
  };
  assert.ok(imagesAfter(() => rig.step(3)) > 0);
  assert.equal(imagesAfter(switchTo("half")), 0);
  assert.ok(imagesAfter(switchTo("kitty")) > 0);
  assert.equal(
    imagesAfter(() => rig.write(rig.session.leave(rig.now))),
    0,
  );
});
