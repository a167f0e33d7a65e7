import assert from "node:assert/strict";
import { textWidth } from "glyphcade";
import { PROBE, pageTest, pictureOf, ticks, until } from "./pages.ts";

const [INK, PAPER] = [0xff8000, 0x0040c0];
const SAMPLES = ["日本語", "👍", "❤️", "👩‍👩‍👧", "🇯🇵", "👍🏽", "e\u0301", "🥲", "한글", "┌─┐⣿"];

/** Fills the frame with a pattern of single pixels, which takes many different octants. */
async function drawPattern(page) {
  await page.evaluate(
    ([ink, paper]) => {
      g.state.lines = [];
      g.state.paint = (screen) => {
        for (let y = 0; y < g.height; y++) {
          for (let x = 0; x < g.width; x++) screen.rect(x, y, 1, 1, (x * x + y * y * y + x * y) % 11 < 5 ? ink : paper);
        }
      };
    },
    [INK, PAPER],
  );
  await ticks(page);
}

/** Checks each pixel of the screen against the pattern, so that a seam or a blur fails. */
async function assertPattern(page, name) {
  const { width, height, colors } = await pictureOf(page.locator("canvas"), name);
  const scale = width / (await page.evaluate(() => g.width));
  assert.equal(height / scale, await page.evaluate(() => g.height));
  const wrong = colors.findIndex((color, at) => {
    const [x, y] = [Math.floor((at % width) / scale), Math.floor(at / width / scale)];
    return color !== ((x * x + y * y * y + x * y) % 11 < 5 ? INK : PAPER);
  });
  assert.equal(wrong, -1);
}

const rendererOf = (page) =>
  page.evaluate(() => `${glyphcade.current.renderer} ${document.querySelector(".glyphcade").dataset.renderer}`);

pageTest("octants are seamless with WebGL, and still are when its context is lost", async (open) => {
  const page = await open(PROBE);
  await drawPattern(page);
  assert.equal(await rendererOf(page), "webgl webgl");
  await assertPattern(page, "octants-webgl");
  await page.locator("canvas").evaluate((canvas) => {
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await until(page, () => glyphcade.current.renderer !== "webgl");
  await ticks(page);
  assert.equal(await rendererOf(page), "canvas canvas");
  await assertPattern(page, "octants-lost");
  assert.equal(await page.evaluate(() => starts), 1);
});

pageTest("without WebGL, text looks the same", async (open) => {
  const pictures = [];
  for (const webgl of [true, false]) {
    const page = await open(PROBE, { webgl });
    await page.evaluate((samples) => {
      g.state.lines = samples.map((sample) => `${sample}|`);
      g.state.paint = (screen) => {
        for (const [row, style] of ["bold", "italic", "underline", "inverse", "dim"].entries()) {
          screen.text(20, row, `Quick, gypsy W ${style}`, { [style]: true, color: "gold", background: "navy" });
        }
      };
    }, SAMPLES);
    await ticks(page);
    assert.equal(await rendererOf(page), webgl ? "webgl webgl" : "canvas canvas");
    pictures.push((await pictureOf(page, webgl ? "text-webgl" : "text-canvas")).colors);
    await page.close();
  }
  const [first, second] = pictures;
  const differs = (color, at) =>
    [0, 8, 16].some((bits) => Math.abs(((color >> bits) & 255) - ((second[at] >> bits) & 255)) > 2);
  assert.equal(first.findIndex(differs), -1);
  assert.ok(first.includes(0xffd700));
});

pageTest("xterm.js gives each grapheme the engine's width", async (open) => {
  const page = await open(PROBE);
  const found = await page.evaluate(async (samples) => {
    const { terminal, session } = glyphcade.current;
    session.paused = true;
    const found = [];
    for (const sample of samples) {
      await new Promise((done) => terminal.write(`\x1b[H\x1b[K${sample}`, done));
      found.push([lines[0], terminal.buffer.active.cursorX]);
    }
    return found;
  }, SAMPLES);
  assert.deepEqual(
    found,
    SAMPLES.map((sample) => [sample, textWidth(sample)]),
  );
});

pageTest("the grid follows the window, and the canvas its pixel ratio", async (open) => {
  const page = await open(PROBE);
  await drawPattern(page);
  await page.setViewportSize({ width: 1200, height: 720 });
  await until(page, () => g.display.cols === 100 && g.display.rows === 30);
  await ticks(page);
  await assertPattern(page, "resized");

  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setDeviceMetricsOverride", {
    width: 1200,
    height: 720,
    deviceScaleFactor: 2,
    mobile: false,
  });
  // Chromium does not look at media queries again for an emulated ratio, as it does for a real one.
  await page.emulateMedia({ colorScheme: "dark" });
  await until(page, () => document.querySelector(".glyphcade").shadowRoot.querySelector("canvas").width === 2400);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, width: 1200, height: 720 });

  const dense = await open(PROBE, { deviceScaleFactor: 1.5, viewport: { width: 640, height: 384 } });
  await drawPattern(dense);
  await assertPattern(dense, "dense");
});
