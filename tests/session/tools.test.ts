import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { FrameStats } from "../../engine/session/frame-stats.ts";
import { Log } from "../../engine/session/log.ts";
import { VirtualTerminal } from "../../engine/vt/terminal.ts";
import { keysOf, Rig, recorder } from "./rig.ts";

const tap = (number) => `\x1b[${number}~\x1b[${number};1:3~`;
const [F6, F7, F8, F9] = [17, 18, 19, 20].map(tap);

test("F6 visits each mode that the terminal has, says which, and still reaches the game", () => {
  const rig = new Rig(recorder({ onDemand: true }), { profile: "silent" });
  const modes = [1, 2, 3].map(() => {
    rig.now += 1000;
    rig.type("\x1b[17~");
    return rig.g.display.mode;
  });
  assert.deepEqual(modes, ["shape", "half", "ascii"]);
  assert.equal(rig.screen.line(11), " Mode: ascii");
  while (rig.session.wakeAt < Infinity) rig.step();
  assert.equal(rig.screen.line(11), "");
  assert.equal(keysOf(rig).filter((key) => key === "press F6").length, 3);
});

test("a key that the game's actions name, or that an option moves, is not the engine's", () => {
  const rig = new Rig(recorder({ actions: { save: { keys: ["F6"] } } }), { keys: { stats: "F8", log: false } });
  rig.type(F6 + F7);
  assert.deepEqual([rig.g.display.mode, rig.screen.text().trim()], ["ascii", "tick 0"]);
  rig.type(F8);
  assert.match(rig.screen.text(), /fps/);
});

test("F7 shows the figures, F8 the log, and a screenshot has neither", () => {
  let watch = 0;
  const shot = new VirtualTerminal({ cols: 60, rows: 20 });
  const options = { cols: 60, rows: 20, stopwatch: () => (watch += 2), onScreenshot: (bytes) => shot.write(bytes) };
  const rig = new Rig(recorder({ start: (g) => [g.spawn(), g.host.log("hello")] }), options);
  rig.type(F7 + F8);
  rig.step(90);
  const text = rig.screen.text().replace(/ +/g, " ");
  for (const line of ["fps 60", "2.0 (2.0 to 2.0)", "dropped 0", "entities 1", "ascii", "kitty (flags 31)", "hello"]) {
    assert.ok(text.includes(line), `${line} in\n${text}`);
  }
  rig.type(F9);
  assert.equal(shot.text().trim(), "tick 90");
  rig.type(F7 + F8);
  assert.equal(rig.screen.text().trim(), "tick 90");
});

test("a message to an idle game gets its full time", () => {
  const rig = new Rig(recorder({ onDemand: true }));
  rig.step();
  rig.session.notify("Saved");
  rig.now += 60_000;
  rig.advance();
  assert.deepEqual([rig.screen.line(11), rig.session.wakeAt], [" Saved", rig.now + 2000]);
});

test("a test host can keep overlays and messages off the screen", () => {
  const rig = new Rig(recorder(), { overlays: false });
  rig.type(F6 + F7 + F8);
  assert.equal(rig.screen.text().trim(), "tick 0");
});

test("the figures start afresh after an idle spell", () => {
  const stats = new FrameStats();
  stats.add(0, 50, 9000);
  stats.add(5000, 2, 10);
  assert.deepEqual(stats.recent(5020), { perSecond: 50, averageMs: 2, leastMs: 2, greatestMs: 2, averageBytes: 10 });
});

test("the log joins partial lines and stays bounded", () => {
  const log = new Log();
  for (const text of ["a", "b\r\n\nc"]) log.write(text);
  log.write("d\n", "stderr");
  assert.deepEqual(
    log.lines.map(({ text }) => text),
    ["ab", "", "c", "d"],
  );
  log.write("line\n".repeat(5000));
  for (let write = 0; write < 100; write++) log.write("x".repeat(1000));
  assert.deepEqual([log.lines.length, log.dropped, log.lines.at(-1).text.length], [1000, 4005, 2003]);
});

test("no control character gets into the log, however its text is split", () => {
  const piece = fc.oneof(fc.constantFrom("\x1b", "[", "]", "2J", "\x9b", "\x07", "\r"), fc.string({ unit: "binary" }));
  const isClean = (writes) => {
    const log = new Log();
    for (const pieces of writes) log.write(pieces.join(""));
    return log.lines.every(({ text }) => text.isWellFormed() && !/\p{Cc}/u.test(text.replaceAll("\t", "")));
  };
  return fc.assert(fc.property(fc.array(fc.array(piece)), isClean), { seed: 1 });
});
