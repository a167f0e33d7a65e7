import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { settle } from "../../engine/ansi/encoder-options.ts";
import { Quantiser } from "../../engine/cells/quantiser.ts";
import { CELL_MODES, COLOR_DEPTHS, FITS } from "../../engine/core/capabilities.ts";
import { FrameEncoder, TextLayer } from "../../engine/terminal.ts";
import { noise, paint } from "../cells/frames.ts";
import { cellOf, colorError, lookIn, openTerminal, send, wantedCell } from "./terminal.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 25);
const FEW_COLORS = [0x000000, 0xffffff, 0x3a7d44, 0x3c7f45, 0xf03c46];
const WORLDS = [
  (x, y) => noise(x, y),
  (x, y) => FEW_COLORS[noise(x >> 1, y >> 1) % 5],
  (x, y) => FEW_COLORS[noise(x >> 5, y >> 1) % 3],
  (x, y) => (((x * 3) & 255) << 16) | (((y * 2) & 255) << 8) | ((x + y) & 255),
];

const size = fc.record({
  cols: fc.oneof(fc.integer({ min: 2, max: 4 }), { weight: 5, arbitrary: fc.integer({ min: 20, max: 40 }) }),
  rows: fc.integer({ min: 1, max: 12 }),
});
const often = (usual, other) => fc.oneof({ weight: 6, arbitrary: fc.constant(usual) }, other);
const color = fc.option(fc.constantFrom(...FEW_COLORS), { nil: undefined });
const label = fc.record({
  col: fc.integer({ min: -3, max: 40 }),
  row: fc.nat(11),
  text: fc.constantFrom("Score 10", "            ", "日本語", "a字b", "e\u0301!", "👍x", "─│♥"),
  style: fc.record({ color, background: color, bold: often(false, fc.boolean()), inverse: often(false, fc.boolean()) }),
});
const step = fc.record({
  dx: fc.constantFrom(0, 0, 2, -2, 6, -8, 1),
  dy: fc.constantFrom(0, 0, 0, 4, -4, 8, 1),
  /** Pixels at the top, bottom and right that stay put, as a panel does. */
  panel: fc.constantFrom(0, 0, 8),
  labels: fc.array(label, { maxLength: 3 }),
  tolerance: often(0, fc.constantFrom(1, 4, 30)),
  event: often("none", fc.constantFrom("drop", "invalidate", "resize", "new frame size")),
  size,
});
const run = fc.record({
  size,
  world: fc.nat(WORLDS.length - 1),
  options: fc.record({
    fit: fc.constantFrom(...FITS),
    dither: often(false, fc.boolean()),
    background: fc.constantFrom(0, 0x101020, 0x3a7d44),
    capabilities: fc.record({
      scrolling: often(true, fc.boolean()),
      repeat: fc.boolean(),
      backgroundErase: fc.boolean(),
      spillingBlocks: fc.boolean(),
    }),
  }),
  autowrap: fc.boolean(),
  steps: fc.array(step, { minLength: 4, maxLength: 9 }),
});

function replay(mode, colors, tally, { size, world, options, autowrap, steps }) {
  const terminal = openTerminal(size.cols, size.rows);
  const look = lookIn(mode, colors);
  const optionsNow = () => ({ ...options, mode, colors, cols: terminal.cols, rows: terminal.rows });
  send(terminal, autowrap ? "" : "\x1b[?7l");
  let encoder = new FrameEncoder(optionsNow());
  let [left, top, shrink] = [0, 0, 0];
  for (const { dx, dy, panel, labels, tolerance, event, size } of steps) {
    [left, top] = [left + dx, top + dy];
    if (event === "drop") continue;
    if (event === "new frame size") shrink = 0.3 - shrink;
    if (event === "invalidate") {
      send(terminal, "\x1b[1;4;31;42m\x1b[Hx");
      encoder.invalidate();
    }
    if (event === "resize") {
      terminal.resize(size.cols, size.rows);
      send(terminal, "\x1b[2J\x1b[3J");
      encoder = new FrameEncoder(optionsNow());
    }
    const { cols, rows } = terminal;
    const [width, height] = [Math.ceil(cols * 2 * (1 - shrink)), rows * 4];
    const isFixed = (x, y) => y < panel || y >= height - panel / 2 || x >= width - panel;
    const frame = paint(width, height, (x, y) =>
      isFixed(x, y) ? WORLDS[world](x, y) : WORLDS[world](x + left, y + top),
    );
    const text = new TextLayer(cols, rows);
    for (const { col, row, text: string, style } of labels) text.write(col, row, string, style);

    encoder.tolerance = tolerance;
    const bytes = encoder.encode(frame, text);
    if (/\[\d*[LMP@]/.test(new TextDecoder().decode(bytes))) tally.scrolls++;
    send(terminal, bytes);
    assert.equal(terminal.buffer.active.baseY, 0, "the screen scrolled");
    const quantiser = new Quantiser(settle(optionsNow()));
    quantiser.quantise(frame, text);
    for (let cell = 0; cell < cols * rows; cell++) {
      const shown = look(cellOf(terminal, cell % cols, Math.floor(cell / cols)));
      const wanted = look(wantedCell(quantiser, cell));
      const error = Math.max(0, ...wanted.colors.map((color, part) => colorError(color, shown.colors[part])));
      if (shown.label !== wanted.label || error > (encoder.exact ? 0 : tolerance)) {
        assert.fail(`cell ${cell} shows ${JSON.stringify(shown)}, not ${JSON.stringify(wanted)}`);
      }
    }
    if (encoder.exact) assert.equal(encoder.encode(frame, text).length, 0, "an unchanged frame sent bytes");
  }
  terminal.dispose();
}

for (const [index, mode] of CELL_MODES.entries()) {
  for (const colors of COLOR_DEPTHS) {
    test(`xterm.js shows every cell of random ${mode} frames in ${colors}`, async () => {
      const tally = { scrolls: 0 };
      const property = fc.property(run, (sequence) => replay(mode, colors, tally, sequence));
      await fc.assert(property, {
        seed: index * 100 + colors.charCodeAt(0),
        numRuns: colors === "truecolor" ? RUNS * 3 : RUNS,
      });
      assert.ok(tally.scrolls > 0, "no frame scrolled");
    });
  }
}
