import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { play } from "glyphcade/testing";
import { BUNDLED_GAMES } from "../../../engine/cli/find-game.ts";
import { VirtualHost } from "../../../engine/hosts/headless/virtual-host.ts";
import { readReplay } from "../../../engine/hosts/replay-file.ts";
import platformer from "../../../games/platformer/index.ts";
import { folder, pageTest, pictureOf, stopClock, ticks, until } from "./pages.ts";

for (const name of Object.keys(BUNDLED_GAMES)) {
  pageTest(`${name} starts, draws, quits and starts again`, async (open) => {
    const page = await open(name);
    assert.equal(await page.title(), name);
    await page.keyboard.press("Enter");
    // A game that goes by turns ticks only for a key.
    await until(page, () => g.tick > 20 || (g.tick > 0 && glyphcade.current.session.wakeAt === Infinity));
    await ticks(page, 0);
    assert.ok(new Set((await pictureOf(page, name)).colors).size > 8);
    await page.keyboard.press("q");
    await page.getByRole("button", { name: "Play again" }).click();
    await until(page, () => !glyphcade.current.session.ended);
  });
}

pageTest("snake is steered into a wall, at its tick rate", async (open) => {
  const page = await open("snake");
  assert.equal(await page.evaluate(() => glyphcade.current.renderer), "webgl");
  await stopClock(page);
  for (const key of ["Space", "ArrowUp"]) {
    await page.keyboard.press(key);
    await page.clock.runFor(50);
  }
  const before = await page.evaluate(() => g.tick);
  await page.clock.runFor(2000);
  const count = (await page.evaluate(() => g.tick)) - before;
  assert.ok(Math.abs(count - 120) <= 1, `${count} ticks in two seconds`);
  assert.deepEqual(await page.evaluate(() => g.state.head), { x: 8, y: 1 });
  assert.match(await page.evaluate(() => lines.join()), /Space to play again/);
});

pageTest("the fox runs for exactly as long as its key is down", async (open) => {
  const page = await open("platformer");
  await page.keyboard.press("Enter");
  await until(page, () => g.scenes.current === "play");
  await ticks(page, 40);
  const before = await page.evaluate(() => lines);
  // The key never repeats, so a guessed hold would have ended by now.
  await page.keyboard.down("ArrowLeft");
  await ticks(page, 70);
  assert.equal(await page.evaluate(() => g.input.axis("run")), -1);
  await page.keyboard.up("ArrowLeft");
  await ticks(page, 1);
  assert.equal(await page.evaluate(() => g.input.axis("run")), 0);
  await page.keyboard.down("ArrowRight");
  await page.keyboard.down("Space");
  await ticks(page, 20);
  assert.deepEqual(await page.evaluate(() => [g.input.axis("run"), g.input.down("jump")]), [1, true]);
  assert.notDeepEqual(await page.evaluate(() => lines), before);
  await pictureOf(page, "platformer-jump");
});

pageTest("a replay gives the same cells as on the virtual terminal", async (open) => {
  const path = join(folder, "run.replay");
  const player = await play(platformer, { cols: 100, rows: 30, seed: 7, record: true });
  player.press("Enter").step(30).hold("ArrowRight").step(40).press(" ").step(60);
  player.saveReplay(path);

  const page = await open("platformer");
  await stopClock(page);
  await page.evaluate(
    (replay) => {
      glyphcade.current.detach();
      const { session } = glyphcade.attach(document.body, { replay });
      session.hooks.overlay = () => Object.assign(window, { drawnTick: session.simulation.ticks });
    },
    readFileSync(path, "utf8"),
  );
  await page.clock.runFor(3000);
  await page.getByText("The game has ended").waitFor();
  const { tick, cells } = await page.evaluate(() => {
    const { buffer, cols, rows } = glyphcade.current.terminal;
    const cells = Array.from({ length: cols * rows }, (_, at) => {
      const cell = buffer.active.getLine(Math.floor(at / cols)).getCell(at % cols);
      return [cell.getChars() || " ", cell.getFgColor(), cell.getBgColor()];
    });
    return { tick: drawnTick, cells };
  });
  assert.ok(tick > 100, `The last frame was of tick ${tick}`);

  const replay = readReplay(path);
  const host = new VirtualHost(platformer, { seed: replay.seed, replay });
  while (host.session.simulation.ticks < tick) host.step(true);
  const numbered = (color) => (color === "default" ? -1 : (color.index ?? color));
  const expected = Array.from({ length: 100 * 30 }, (_, at) => {
    const { text, color, background } = host.terminal.cell(at % 100, Math.floor(at / 100));
    return [text, numbered(color), numbered(background)];
  });
  // A blank keeps whatever ink was current, which depends on the frames that were skipped.
  const seen = ([text, ink, paper]) => (text === " " ? `${paper}` : `${text} ${ink} ${paper}`);
  assert.deepEqual(cells.map(seen), expected.map(seen));
  assert.ok(new Set(expected.map(seen)).size > 50);
});

for (const [shape, viewport] of Object.entries({
  upright: { width: 390, height: 750 },
  sideways: { width: 800, height: 360 },
})) {
  pageTest(`the platformer is played by touch on a phone held ${shape}`, async (open) => {
    const page = await open("platformer", { viewport, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
    await page.getByRole("button", { name: "start" }).tap();
    await until(page, () => g.scenes.current === "play");
    const pad = await page.locator(".pad").boundingBox();
    const jump = await page.getByRole("button", { name: "jump" }).boundingBox();
    const canvas = await page.locator("canvas").boundingBox();
    assert.ok(canvas.y + canvas.height <= pad.y || canvas.x >= pad.x + pad.width, "the pad covers the game");

    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const thumb = (across) => ({ id: 0, x: pad.x + pad.width * across, y: pad.y + pad.height / 2 });
    await touch("touchStart", thumb(0.1));
    await until(page, () => g.input.axis("run") === -1);
    await touch("touchMove", thumb(0.9));
    await touch("touchStart", thumb(0.9), { id: 1, x: jump.x + 20, y: jump.y + 20 });
    await until(page, () => g.input.axis("run") === 1 && g.input.down("jump"));
    await ticks(page, 20);
    await pictureOf(page, `phone-${shape}`);
    await touch("touchEnd");
    await until(page, () => g.input.axis("run") === 0 && !g.input.down("jump"));
  });
}
