import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { defineGame, loadImage, rgb } from "glyphcade";
import { exportReplay, paint, play, VirtualTerminal } from "glyphcade/testing";
import { ProgressBar } from "../../engine/hosts/export/progress-bar.ts";
import { saveScreenshot } from "../../engine/hosts/export/screenshot.ts";
import { scratch, small, walker } from "../testing/walker.ts";
import { readGif } from "./read-gif.ts";

const samePixels = (a, b) => a.width === b.width && Buffer.from(a.data).equals(b.data);

/** Records `ticks` ticks with the right arrow held, and keeps a screenshot of each. */
async function recorded(game, ticks, onTick = () => {}) {
  const folder = scratch();
  const player = (await play(game, { ...small, record: true })).hold("ArrowRight");
  const shots = [player.screenshot()];
  for (let tick = 1; tick <= ticks; tick++) {
    onTick(player, tick);
    shots.push(player.step().screenshot());
  }
  player.saveReplay(folder.file("run.replay"));
  async function exported(name, options, as = game) {
    await exportReplay(as, folder.file("run.replay"), folder.file(name), options);
    return readFileSync(folder.file(name));
  }
  return { ...folder, shots, exported };
}

function playCast(bytes) {
  const [header, ...events] = bytes
    .toString()
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const terminal = new VirtualTerminal({ cols: header.width, rows: header.height });
  for (const [, kind, data] of events) {
    if (kind === "r") terminal.resize(...data.split("x").map(Number));
    else terminal.write(data);
  }
  return { header, events, terminal };
}

test("a GIF shows every second tick exactly, in real time, and stores only what changed", async () => {
  using run = await recorded(walker, 30);
  const frames = readGif(await run.exported("run.gif"));
  assert.equal(frames.length, 16);
  for (const [index, frame] of frames.entries()) assert.ok(samePixels(frame, run.shots[2 * index]), `frame ${index}`);
  assert.equal(
    frames.reduce((sum, { delay }) => sum + delay, 0),
    53,
  );
  assert.ok(frames[1].area < frames[0].area / 4);

  const part = readGif(await run.exported("part.GIF", { from: 9, to: 21, fps: 10 }));
  assert.deepEqual(
    part.map((frame, index) => samePixels(frame, run.shots[9 + 6 * index])),
    [true, true, true],
  );
});

test("a still picture is one long frame, split only at a GIF's longest delay", async () => {
  using run = await recorded(defineGame({ tickRate: 1 }), 1, (player) => player.skip(698));
  assert.deepEqual(
    readGif(await run.exported("run.gif")).map(({ delay }) => delay),
    [65535, 4465],
  );
});

test("a frame of more than 255 colours comes close", async () => {
  const draw = (_, screen) => {
    for (let y = 0; y < 20; y++) for (let x = 0; x < 40; x++) screen.rect(x, y, 1, 1, rgb(x * 6, y * 12, 90));
  };
  using run = await recorded({ ...walker, draw }, 1);
  const [{ data }] = readGif(await run.exported("run.gif"));
  const worst = data.reduce((most, value, at) => Math.max(most, Math.abs(value - run.shots[0].data[at])), 0);
  assert.ok(worst > 0 && worst <= 24, `off by ${worst}`);
});

test("a GIF is as large as the largest terminal, and blank outside a smaller one", async () => {
  using run = await recorded(walker, 8, (player, tick) => tick % 3 === 0 && player.resize(tick === 3 ? 60 : 20, 10));
  const frames = readGif(await run.exported("run.gif"));
  assert.ok(samePixels(frames[2], run.shots[4]));
  const { data, width } = frames.at(-1);
  assert.ok(data.every((value, at) => at % 4 === 3 || (at >> 2) % width < 160 || value === 0));
  assert.ok(samePixels(paint(playCast(await run.exported("run.cast")).terminal), run.shots[8]));
});

test("an asciicast draws the run, and neither asks nor changes anything in the viewer's terminal", async () => {
  const meddle = ({ host, tick }) => {
    host.setTitle(`Title ${tick}`);
    host.copy("text");
  };
  using run = await recorded({ ...walker, update: [walker.update, meddle] }, 30);
  for (const from of [0, 20, 30]) {
    const { header, events, terminal } = playCast(await run.exported("run.cast", { from }));
    assert.deepEqual([header.version, header.title, events[0][0]], [2, "walker", 0]);
    assert.ok(Math.abs(events.at(-2)[0] - (30 - from) / 60) < 1e-5);
    assert.ok(samePixels(paint(terminal), run.shots[30]));
    const { modes, title, clipboard, cursor } = terminal;
    assert.deepEqual([modes, title, clipboard, cursor.visible], [new VirtualTerminal().modes, "", "", true]);
    assert.equal(terminal.takeReplies().length, 0);
  }
});

test("a PNG shows one tick, by default the one on which the game quit", async () => {
  using run = await recorded(walker, 20, (player, tick) => tick === 20 && player.press("q"));
  await run.exported("ten.png", { to: 10 });
  assert.ok(samePixels(await loadImage(run.file("ten.png")), run.shots[10]));
  await run.exported("last.png");
  const { terminal } = playCast(await run.exported("last.cast", { from: 20 }));
  assert.match(terminal.text(), /^Tick 20/);
  assert.ok(samePixels(await loadImage(run.file("last.png")), paint(terminal)));
});

test("a failed export says why, and leaves the older file and no other", async () => {
  using run = await recorded(walker, 20);
  writeFileSync(run.file("run.gif"), "older");
  const changed = { ...walker, update: [walker.update, (g) => g.tick === 15 && g.state.x++] };
  await assert.rejects(run.exported("run.gif", {}, changed), /Cannot export .*run\.gif: .*diverged at tick 15/);
  await assert.rejects(run.exported("run.gif", {}, { ...walker, name: "other" }), /it is a replay of "walker"/);
  await assert.rejects(run.exported("run.mp4"), /expected a name that ends in \.gif, \.cast or \.png/);
  await assert.rejects(run.exported("run.gif", { from: 21 }), /found ticks 21 to 20/);
  await assert.rejects(run.exported("run.gif", { fps: 60 }), /found 60 frames a second/);
  assert.deepEqual(readdirSync(run.path).sort(), ["run.gif", "run.replay"]);
  assert.equal(readFileSync(run.file("run.gif"), "utf8"), "older");
  assert.equal(readGif(await run.exported("run.gif", { check: false }, changed)).length, 11);
});

test("progress rises to 1", async () => {
  using run = await recorded(walker, 6);
  const slowly = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
  const seen = [];
  await run.exported(
    "run.cast",
    { onProgress: (done) => seen.push(done) },
    { ...walker, update: [walker.update, slowly] },
  );
  assert.ok(seen.length > 2);
  assert.deepEqual([seen, seen.at(-1)], [[...new Set(seen)].sort(), 1]);
});

test("the progress bar appears after a second, only on a terminal, fits it, and clears itself", () => {
  const shown = (stream) => {
    const terminal = new VirtualTerminal({ cols: stream.columns, rows: 1 });
    let now = 0;
    const bar = new ProgressBar({ ...stream, write: (text) => terminal.write(text) }, () => now);
    const lines = [
      [900, 0.1],
      [4000, 0.5],
    ].map(([time, done]) => {
      now = time;
      bar.update(done);
      return terminal.text();
    });
    bar[Symbol.dispose]();
    return [...lines, terminal.text()];
  };
  assert.deepEqual(shown({ isTTY: true, columns: 80 }), [
    "",
    "Exporting [###############...............] 50%, 4 s left",
    "",
  ]);
  assert.deepEqual(shown({ isTTY: true, columns: 20 }), ["", "50%, 4 s left", ""]);
  assert.deepEqual(shown({ isTTY: false, columns: 80 }), ["", "", ""]);
});

test("a screenshot takes the next free name, inside its folder", async () => {
  using folder = scratch();
  const save = (name) => saveScreenshot(new TextEncoder().encode("\x1b[41m "), 2, 1, name, folder.path);
  const paths = ["../My Game!", "../My Game!", ""].map(save);
  assert.deepEqual(
    paths.map((path) => basename(path)),
    ["my-game-1.png", "my-game-2.png", "screenshot-1.png"],
  );
  const { width, data } = await loadImage(folder.file("my-game-1.png"));
  assert.deepEqual([width, ...data.subarray(0, 4)], [16, 205, 0, 0, 255]);
});
