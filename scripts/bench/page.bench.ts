/**
 * Built pages in headless Chromium, and the host's painters beside xterm.js's own renderers. It runs on Node only.
 * The argument `pages` or `painters` runs that half alone.
 */
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { type Browser, chromium, type Page } from "playwright-core";
import { BUNDLED_GAMES, bundledGame, loadGame } from "../../engine/cli/find-game.ts";
import { BROWSER_CAPABILITIES } from "../../engine/hosts/browser/capabilities.ts";
import { VirtualHost } from "../../engine/hosts/headless/virtual-host.ts";
import { glyphcade, scratchFolder } from "../../tests/cli/command.ts";
import { findChromium } from "../runtimes.ts";
import { printTable } from "./measure.ts";

const CHROMIUM = findChromium();
const SAMPLE_MS = 2000;
const [COLS, ROWS] = [100, 30];
const VIEWPORT = { width: 1200, height: 720 };

/** Each makes a function that shows a frame's bytes. */
const OURS = `import { Emulator } from "../../engine/hosts/browser/emulator.ts";
  import { Monitor } from "../../engine/hosts/browser/monitor.ts";
  const emulator = new Emulator({ reply() {}, title() {}, copy() {} });
  const monitor = new Monitor(emulator.terminal, document.body, () => {});
  monitor.resize({ cols: ${COLS}, rows: ${ROWS}, cellWidth: 12 }, 1);
  window.show = (bytes) => emulator.write(bytes, () => monitor.paint());`;
const THEIRS = `import { Terminal } from "@xterm/xterm";
  import style from "@xterm/xterm/css/xterm.css";
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  const terminal = new Terminal({ cols: ${COLS}, rows: ${ROWS}, fontSize: 20, scrollback: 0 });
  terminal.open(document.body);
  window.show = (bytes) => (terminal.input("", true), terminal.write(bytes));`;
const THEIRS_WITH_WEBGL = `import { WebglAddon } from "@xterm/addon-webgl";
  ${THEIRS}
  terminal.loadAddon(new WebglAddon());`;

/** With no graphics card, as in CI, WebGL is emulated. */
async function launch(webgl: boolean): Promise<Browser> {
  const args = [webgl ? "--enable-unsafe-swiftshader" : "--disable-3d-apis"];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/** The bytes of each frame of a game, in half blocks, which every renderer draws. */
async function framesOf(name: string): Promise<string[]> {
  let frame = "";
  const host = new VirtualHost(await loadGame(bundledGame(name)), {
    cols: COLS,
    rows: ROWS,
    seed: 1,
    mode: "half",
    capabilities: BROWSER_CAPABILITIES,
    onOutput: (bytes) => (frame += Buffer.from(bytes).toString()),
  });
  const ENTER_TAP = "\x1b[13u\x1b[13;1:3u";
  return Array.from({ length: 300 }, (_, tick) => {
    if (tick === 2) host.session.receive(Buffer.from(ENTER_TAP), host.now);
    if (tick > 5) host.session.receive(Buffer.from("\x1b[1;1:2C"), host.now);
    host.step(true);
    const whole = frame;
    frame = "";
    return whole;
  });
}

/** The processor time of the page's own thread, which leaves out an emulated graphics card's. */
async function threadClock(page: Page): Promise<() => Promise<number>> {
  const inspector = await page.context().newCDPSession(page);
  await inspector.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await inspector.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
}

async function paintMs(browser: Browser, program: string, frames: string[]): Promise<number> {
  await using page = await browser.newPage({ viewport: VIEWPORT });
  await page.addScriptTag({ content: program });
  await page.evaluate((texts) => {
    const frames = texts.map((text) => new TextEncoder().encode(text)).values();
    window.showFrames = async (most, ms) => {
      let count = 0;
      for (const end = performance.now() + ms; count < most && performance.now() < end; count++) {
        show(frames.next().value);
        await new Promise(requestAnimationFrame);
      }
      return count;
    };
  }, frames);
  await page.evaluate(() => showFrames(20, 10_000));
  const clock = await threadClock(page);
  const before = await clock();
  const count = await page.evaluate(([most, ms]) => showFrames(most, ms), [frames.length - 20, SAMPLE_MS]);
  return ((await clock()) - before) / count;
}

async function comparePainters(names: string[]): Promise<void> {
  const recordings = await Promise.all(names.map(framesOf));
  const rows = [];
  for (const [name, contents, webgl] of [
    ["glyphcade, WebGL", OURS, true],
    ["xterm.js, WebGL", THEIRS_WITH_WEBGL, true],
    ["glyphcade, canvas", OURS, false],
    ["xterm.js, DOM", THEIRS, false],
  ] as const) {
    const options = { bundle: true, minify: true, write: false, loader: { ".css": "text" } } as const;
    const [{ text }] = (await build({ ...options, stdin: { contents, resolveDir: import.meta.dirname } })).outputFiles;
    await using browser = await launch(webgl);
    const row: Record<string, string | number> = { "ms to show a frame": name, "code, kB": text.length / 1000 };
    for (const [index, game] of names.entries()) row[game] = await paintMs(browser, text, recordings[index]);
    rows.push(row);
  }
  printTable(rows);
}

async function ratesOf(browser: Browser, path: string): Promise<{ ticks: number; frames: number }> {
  await using page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(pathToFileURL(path).href);
  await page.waitForFunction(() => window.glyphcade?.current.session?.simulation.ticks > 2);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  await page.waitForTimeout(500);
  return await page.evaluate(async (ms) => {
    const { hooks, simulation } = glyphcade.current.session;
    const [start, first] = [performance.now(), simulation.ticks];
    let frames = 0;
    hooks.overlay = () => frames++;
    await new Promise((done) => setTimeout(done, ms));
    const seconds = (performance.now() - start) / 1000;
    return { ticks: (simulation.ticks - first) / seconds, frames: frames / seconds };
  }, SAMPLE_MS);
}

async function playPages(): Promise<void> {
  using folder = scratchFolder();
  await using withWebgl = await launch(true);
  await using without = await launch(false);
  const rows = [];
  // The dungeon ticks only for a key, so it has no rate.
  for (const name of Object.keys(BUNDLED_GAMES).filter((each) => each !== "dungeon")) {
    const path = join(folder.path, `${name}.html`);
    glyphcade(["build", name, "--web", "--out", path]);
    const [webgl, canvas] = [await ratesOf(withWebgl, path), await ratesOf(without, path)];
    rows.push({
      page: name,
      kB: statSync(path).size / 1000,
      "ticks/s, WebGL": webgl.ticks,
      "frames/s, WebGL": webgl.frames,
      "ticks/s, canvas": canvas.ticks,
      "frames/s, canvas": canvas.frames,
    });
  }
  printTable(rows);
}

if (typeof Bun !== "undefined" || typeof Deno !== "undefined") console.log("Chromium does the work: see Node's run.");
else if (!CHROMIUM) console.log("Not run: found no Chromium. Install it, or set CHROMIUM to its path.");
else {
  const [part] = process.argv.slice(2);
  if (part !== "painters") await playPages();
  if (part !== "pages") await comparePainters(["snake", "platformer", "maze"]);
}
