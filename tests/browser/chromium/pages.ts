import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { decodePng } from "../../../engine/assets/png.ts";
import { findChromium } from "../../../scripts/runtimes.ts";
import { glyphcade } from "../../cli/command.ts";

export const PROBE = join(import.meta.dirname, "probe.ts");
/** Generous, because a loaded machine is not a fault. */
const PATIENCE_MS = 60_000;

export const folder = mkdtempSync(join(tmpdir(), "glyphcade-pages-"));
const browsers = new Map();
after(async () => {
  for (const browser of browsers.values()) await browser.close();
  rmSync(folder, { recursive: true });
});

/** Defines a test that opens built pages. It fails if one makes a request or has an error that nothing caught. */
export function pageTest(name, body) {
  test(name, async () => {
    await using stack = new AsyncDisposableStack();
    const faults = [];
    await body(async (game, { webgl = true, before, starts = true, ...settings } = {}) => {
      const context = await (await browserWith(webgl)).newContext({
        viewport: { width: 960, height: 576 },
        ...settings,
      });
      stack.defer(() => context.close());
      const url = pageOf(game);
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("request", (request) => request.url() === url || faults.push(`requested ${request.url()}`));
      page.on("pageerror", ({ message }) => message.includes("expected") || faults.push(message));
      page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
      await page.addInitScript(helpers);
      if (before) await page.addInitScript(before);
      await page.goto(url);
      await page.locator("canvas, [role=alert]").first().waitFor();
      if (!starts) return page;
      assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
      await ticks(page, 0);
      return page;
    });
    assert.deepEqual(faults, []);
  });
}

/** Runs in each page. */
function helpers() {
  Object.defineProperties(window, {
    g: { get: () => window.glyphcade?.current.session?.simulation.game },
    lines: {
      get() {
        const { buffer, rows } = window.glyphcade.current.terminal;
        return Array.from({ length: rows }, (_, row) => buffer.active.getLine(row).translateToString().trimEnd());
      },
    },
  });
}

async function browserWith(webgl) {
  const args = webgl ? ["--enable-unsafe-swiftshader"] : ["--disable-3d-apis"];
  if (!browsers.has(webgl)) browsers.set(webgl, await chromium.launch({ executablePath: findChromium(), args }));
  return browsers.get(webgl);
}

function pageOf(game) {
  const path = join(folder, `${basename(game)}.html`);
  if (!existsSync(path)) assert.equal(glyphcade(["build", game, "--web", "--out", path]).stderr, "");
  return pathToFileURL(path).href;
}

/** Waits until a function is true in the page. */
export function until(page, condition, argument?) {
  return page.waitForFunction(condition, argument, { polling: 20 });
}

/** Waits for some ticks, and then until their frame is on the screen. */
export async function ticks(page, count = 2) {
  await until(page, () => g);
  await until(page, (tick) => g.tick >= tick, (await page.evaluate(() => g.tick)) + count);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Reloads a page with its clock stopped. Only `page.clock.runFor` moves it, so a slow machine changes nothing. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.reload();
  await page.locator("canvas").waitFor();
}

/** Waits until the cells hold a text. */
export function shows(page, text) {
  return until(page, (wanted) => lines.join("\n").includes(wanted), text);
}

/** The probe's events of one type since the last call. */
export async function eventsOf(page, type) {
  await ticks(page, 12);
  return (await page.evaluate(() => g.state.events.splice(0))).filter((event) => event.type === type);
}

/** The probe's keys since the last call, as in "press a". */
export async function keysOf(page) {
  return (await eventsOf(page, "key")).map(({ action, key }) => `${action} ${key}`);
}

/** What a page or a part of it looks like. The picture is kept if `SCREENSHOTS` names a folder. */
export async function pictureOf(target, name) {
  const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `${name}.png`);
  const { width, height, data } = decodePng(await target.screenshot({ path }), name);
  const colors = Array.from(
    { length: width * height },
    (_, at) => (data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2],
  );
  return { width, height, colors };
}
