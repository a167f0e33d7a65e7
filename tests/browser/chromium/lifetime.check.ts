import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../cli/command.ts";
import { keysOf, PROBE, pageTest, pictureOf, shows, stopClock, ticks, until } from "./pages.ts";

/** A driven browser keeps its tabs visible, so this says what a browser would. */
function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return g.tick;
  }, hidden);
}

pageTest("a hidden tab pauses, lets its keys go and makes up no time", async (open) => {
  const page = await open(PROBE);
  await page.keyboard.down("x");
  const tick = await setHidden(page, true);
  await page.waitForTimeout(500);
  await page.evaluate(() => {
    const { session } = glyphcade.current;
    window.drawn = [];
    session.hooks.overlay = () => drawn.push({ tick: g.tick, at: performance.now() });
    window.shownAt = performance.now();
  });
  assert.equal(await setHidden(page, false), tick);
  assert.deepEqual(await keysOf(page), ["press x", "release x"]);
  const { first, shownAt } = await page.evaluate(() => ({ first: drawn[0], shownAt }));
  assert.ok(first.tick - tick <= 1 + (first.at - shownAt) / 16, `It ran ${first.tick - tick} ticks at once`);
});

pageTest("saves outlive the page", async (open) => {
  const page = await open(PROBE);
  await page.keyboard.press("F2");
  await ticks(page);
  await page.reload();
  await ticks(page);
  assert.equal(await page.evaluate(() => g.state.count), 1);
});

pageTest("a game goes on, and says so, where storage is refused or full", async (open) => {
  const refuse = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  };
  const fill = () => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  };
  for (const [before, cause] of [
    [refuse, /refuses local storage/],
    [fill, /storage is full/],
  ]) {
    const page = await open(PROBE, { before });
    await stopClock(page);
    await page.keyboard.press("F2");
    await page.clock.runFor(200);
    assert.match(await page.evaluate(() => lines.join()), /will not keep your saves/);
    assert.equal(await page.evaluate(() => g.state.count), 1);
    assert.match(JSON.stringify(await page.evaluate(() => glyphcade.current.session.log.lines)), cause);
    await page.close();
  }
});

/** Notes each audio context, and each block that is queued. */
function listen() {
  Object.assign(window, { contexts: [], blocks: [] });
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (at) {
    blocks.push({ at, end: at + this.buffer.duration, peak: Math.max(...this.buffer.getChannelData(0)) });
    start.call(this, at);
  };
}

pageTest("sound waits for a gesture, and its blocks never overlap", async (open) => {
  const page = await open(PROBE, { before: listen });
  await page.evaluate(() => {
    window.pulled = 0;
    g.host.speaker.play(() => ++window.pulled < 5);
  });
  await until(page, () => window.pulled === 5);
  assert.equal(await page.evaluate(() => contexts.length), 0);
  await page.keyboard.press("F3");
  await until(page, () => blocks.length >= 8 && contexts[0].state === "running");
  const blocks = await page.evaluate(() => blocks);
  assert.ok(blocks[0].peak > 0.02);
  assert.ok(blocks.slice(1).every(({ at }, index) => at > blocks[index].end - 1e-9));
  assert.ok(Math.abs(blocks[1].at - blocks[0].end) < 1e-9);
});

pageTest("detaching frees the elements, listeners, timers, graphics and sound", async (open) => {
  const page = await open(PROBE, { before: listen });
  const inspector = await page.context().newCDPSession(page);
  await page.keyboard.press("F3");
  await until(page, () => contexts.length === 1);
  await page.keyboard.down("x");
  await page.evaluate(() => {
    window.gl = document.querySelector(".glyphcade").shadowRoot.querySelector("canvas").getContext("webgl2");
    glyphcade.current.detach();
    glyphcade.current.detach();
  });
  await until(page, () => contexts[0].state === "closed" && gl.isContextLost());
  assert.equal(await page.locator(".glyphcade").count(), 0);

  // Whatever a listener, an observer or a timer still held would survive a collection.
  await page.evaluate(async () => {
    const attachment = glyphcade.attach(document.body);
    await new Promise((done) => setTimeout(done, 200));
    window.remains = [attachment, attachment.session, attachment.terminal].map((each) => new WeakRef(each));
    attachment.detach();
    glyphcade.current = undefined;
  });
  await page.waitForTimeout(300);
  await inspector.send("HeapProfiler.collectGarbage");
  assert.deepEqual(await page.evaluate(() => remains.map((each) => Boolean(each.deref()))), [false, false, false]);
});

pageTest("a game's name, title, text and errors stay text, and it starts once", async (open) => {
  const page = await open(PROBE);
  assert.equal(await page.title(), '</title><img src="x" onerror="window.injected = 2">');
  await shows(page, "</script><!--<script>window.injected = 1</script>\n<!--\\</script>");
  await page.evaluate(() => g.host.setTitle("<b>bold</b>"));
  await until(page, () => document.title === "<b>bold</b>");
  await page.keyboard.press("F4");
  assert.match(await page.getByRole("alert").textContent(), /stopped with an error.*<i>broken<\/i>/s);
  await pictureOf(page, "error");
  assert.equal(await page.locator("img, b, i").count(), 0);
  assert.deepEqual(await page.evaluate(() => [window.injected, starts]), [undefined, 1]);

  await page.keyboard.press("Enter");
  await ticks(page);
  assert.equal(await page.evaluate(() => starts), 2);
  await page.evaluate(() => void Promise.reject(new Error("expected of a promise")));
  await page.getByText("expected of a promise").waitFor();
});

pageTest("an asset that the build did not see is named on the page", async (open) => {
  using scratch = scratchFolder({ inCheckout: true });
  const game = join(scratch.path, "unseen.ts");
  writeFileSync(
    game,
    `import { defineGame, loadImage } from "glyphcade";
    if (globalThis.document) await loadImage(["late", "png"].join("."));
    export default defineGame({});`,
  );
  const page = await open(game, { starts: false });
  assert.match(await page.getByRole("alert").textContent(), /could not start.*late\.png: it is not in this build/s);
});
