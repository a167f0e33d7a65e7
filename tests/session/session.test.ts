import assert from "node:assert/strict";
import { test } from "node:test";
import { parseReplay } from "../../engine/game/replay/format.ts";
import { Playback } from "../../engine/game/replay/playback.ts";
import { Recorder } from "../../engine/game/replay/recorder.ts";
import { VirtualTerminal } from "../../engine/vt/terminal.ts";
import { keysOf, Rig, recorder } from "./rig.ts";

const fresh = new VirtualTerminal().modes;

test("the epilogue undoes the prologue in reverse, once", () => {
  const rig = new Rig(recorder({ mouse: true }));
  rig.write(rig.session.leave());
  const order = ["\x1b[22;0t", "?1049h", "\x1b[>31u", "?1003h", "?1003l", "\x1b[<u", "?1049l", "\x1b[23;0t"];
  const places = order.map((sequence) => rig.output.indexOf(sequence));
  assert.ok(places.every((place, index) => place > (places[index - 1] ?? -1)));
  assert.deepEqual(rig.screen.modes, fresh);
  rig.screen.write("\x1b[?1049h");
  assert.deepEqual(rig.screen.modes, fresh);
  assert.equal(rig.session.leave().length + rig.session.advance(1000).length, 0);
});

test("the rescue works from the middle of any sequence", () => {
  for (const cut of ["\x1b[38;2;1", "\x1bPq#0~~", "\x1b]2;ab", "\x1b[?2026h\x1b[2;5r\x1b[41m"]) {
    const rig = new Rig(recorder({ mouse: true }));
    rig.screen.write(cut + rig.session.rescue);
    assert.deepEqual([rig.screen.modes, rig.screen.isAlternate, rig.screen.hasMode(2026)], [fresh, false, false]);
  }
});

test("each wakeAt gives one tick, and an unchanged frame sends nothing", () => {
  const rig = new Rig({ tickRate: 7, draw: (_, screen) => screen.text(0, 0, "still") });
  assert.equal(rig.step(100), "");
  assert.equal(rig.g.tick, 100);
});

test("a tap is seen by one tick, however many a frame holds", () => {
  let presses = 0;
  const rig = new Rig({ update: (g) => (presses += +g.input.pressed("j")) });
  rig.type("\x1b[106u\x1b[106;1:3u");
  rig.now += 90;
  rig.advance();
  assert.deepEqual([rig.g.tick, presses], [5, 1]);
});

test("a lone Escape waits for its timeout, and a late tail is not typed", () => {
  const rig = new Rig(recorder(), { profile: "xterm" });
  rig.type("\x1b");
  rig.step();
  assert.deepEqual(keysOf(rig), []);
  rig.step();
  assert.deepEqual(keysOf(rig), ["press Escape"]);
  rig.step(60);
  rig.type("\x1b[");
  rig.step(3);
  rig.g.state.events.length = 0;
  rig.type("<65;68;29M");
  rig.step(2);
  assert.deepEqual(keysOf(rig), []);
});

test("Kitty keys are held until their release or a loss of focus, and plain ones from a multiplexer time out", () => {
  const rig = new Rig(recorder());
  rig.type("\x1b[100u");
  rig.step(120);
  assert.ok(rig.g.input.down("d"));
  rig.type("\x1b[Owww");
  rig.step(2);
  assert.deepEqual([rig.g.input.down("d"), rig.g.input.down("w")], [false, true]);
  rig.step(60);
  assert.ok(!rig.g.input.down("w"));
});

test("Ctrl+C interrupts in every form, but not inside a paste", () => {
  for (const keys of ["\x03", "\x1b[99;5u", "\x1b[99;133u", "\x1b[1089::99;5:1u", "\x1b[200~\x03\x1b[201~"]) {
    const rig = new Rig();
    rig.type(keys);
    assert.equal(rig.session.interrupted && rig.session.ended, !keys.includes("200~"));
  }
});

test("Ctrl+L and invalidate() repaint every cell, blanks included", () => {
  for (const repaint of [(rig) => rig.type("\x0c"), (rig) => rig.g.host.invalidate()]) {
    const rig = new Rig(recorder());
    rig.screen.write("\x1b[5;5H\x1b[41mlitter");
    repaint(rig);
    rig.step();
    assert.deepEqual([rig.screen.text().trim(), rig.screen.cell(5, 4).background], ["tick 1", 0]);
    assert.deepEqual(keysOf(rig), []);
  }
});

test("a suspension releases keys, repaints and leaves no jump in time", () => {
  let suspensions = 0;
  const rig = new Rig(recorder(), { onSuspend: () => suspensions++ });
  rig.type("\x1b[100u");
  rig.step(3);
  rig.type("\x1b[122;5u");
  rig.write(rig.session.leave());
  rig.now += 60_000;
  rig.write(rig.session.enter(rig.now));
  rig.advance();
  assert.equal(rig.screen.line(0), "tick 3");
  rig.step();
  assert.deepEqual([suspensions, rig.g.tick, keysOf(rig)], [1, 4, ["press d", "release d"]]);
});

test("resizes coalesce, a size of 0 is 80×24, and every size from 1×1 draws", () => {
  const rig = new Rig(recorder({ mode: "quadrant" }));
  for (let cols = 1; cols < 200; cols++) rig.session.resize(cols, 50, 0);
  rig.session.resize(0, Number.NaN, 0);
  assert.equal(rig.advance().split("tick").length, 2);
  assert.deepEqual([rig.g.display.cols, rig.g.display.rows, rig.g.width], [80, 24, 160]);
  rig.type("\x1b[18~\x1b[19~\x1b[18;1:3~");
  for (const cols of [1, 2, 500]) for (const rows of [1, 2, 200]) assert.notEqual(rig.resize(cols, rows), "");
  assert.equal(rig.screen.line(0).slice(0, 6), "tick 0");
});

test("a terminal below the minimum gets a notice and a pause, and the game never sees that size", () => {
  const rig = new Rig(recorder({ minTerminal: [50, 10] }));
  assert.match(rig.screen.text(), /Terminal too small\n +Need 50x10, have 40x12/);
  assert.deepEqual([rig.session.wakeAt, rig.g.display.cols], [Infinity, 50]);
  rig.type("\x1b[97u");
  rig.resize(1, 1);
  rig.now += 5000;
  rig.resize(50, 10);
  assert.deepEqual([rig.screen.text().trim(), keysOf(rig)], ["tick 1", []]);
});

test("an on-demand game sleeps, and answers a key at once", () => {
  const rig = new Rig(recorder({ onDemand: true }));
  rig.step();
  assert.equal(rig.session.wakeAt, Infinity);
  rig.now += 5000;
  rig.type("\x1b[97u");
  assert.deepEqual([rig.screen.line(0), rig.session.wakeAt], ["tick 2", Infinity]);
  rig.writable = false;
  rig.type("\x1b[97;1:3u");
  rig.step();
  assert.deepEqual([rig.screen.line(0), rig.session.wakeAt], ["tick 2", Infinity]);
  rig.writable = true;
  rig.advance();
  assert.equal(rig.screen.line(0), "tick 3");
});

test("the mouse is opt-in, and comes in cells and game pixels", () => {
  assert.equal(new Rig().screen.modes.mouseTracking, "off");
  const game = recorder({ mouse: true, size: [160, 96], fit: "stretch" });
  for (const [profile, report, place] of [
    ["silent", "\x1b[<0;11;4M", { col: 10, row: 3, x: 42, y: 28 }],
    ["kitty", "\x1b[<0;81;49M", { col: 10, row: 3, x: 40, y: 24 }],
  ]) {
    const rig = new Rig(game, { profile });
    rig.type(report);
    rig.step();
    const [{ col, row, x, y }] = rig.g.state.events;
    assert.deepEqual({ col, row, x, y }, place);
  }
});

test("a title and copied text stay text", () => {
  const rig = new Rig();
  rig.g.host.setTitle("a\x07\x1b]2;b\x1b\\\x1b[31mc\nd\x9c");
  rig.g.host.copy("héllo\n\x1b[201~wörld");
  rig.step();
  assert.deepEqual([rig.screen.title, rig.screen.clipboard, rig.screen.bells], ["ac d", "héllo\nwörld", 0]);
  assert.throws(() => rig.g.host.copy("x".repeat(2 ** 20 + 1)), /Cannot copy text: found 1048577 bytes/);
  rig.g.host.copy("last words");
  rig.write(rig.session.leave());
  assert.deepEqual([rig.screen.title, rig.screen.clipboard], ["", "last words"]);
});

test("the player's mode outlasts the game's start, and a later setMode works", () => {
  const rig = new Rig({ start: (g) => g.host.setMode("shape") }, { mode: "half" });
  assert.equal(rig.g.display.mode, "half");
  rig.g.host.setMode("sixel");
  rig.step();
  assert.deepEqual([rig.g.display.requestedMode, rig.g.display.mode], ["sixel", "octant"]);
  assert.throws(() => rig.g.host.setMode("hd"), /Cannot set the mode: found "hd"/);
});

test("a replay shows at its recorded size on a larger terminal, and waits on a smaller one", () => {
  const game = recorder({ draw: (g, screen) => screen.text(screen.cols - 1, 0, `${g.tick}|`, { align: "right" }) });
  const lines = [];
  const tape = new Recorder((line) => lines.push(line));
  new Rig(game, { tape, cols: 20, rows: 5 }).step(5);
  tape.flush();
  const play = (cols) => new Rig(game, { tape: new Playback(parseReplay(`${lines.join("\n")}\n`, "run")), cols });
  const large = play(40);
  large.step(4);
  assert.equal(large.screen.line(0), "4|".padStart(20));
  large.step();
  assert.ok(large.session.ended);
  assert.match(play(19).screen.text(), /Too small\n +20x5/);
});

test("hooks see keys first, draw over the game, pause it and step it", () => {
  const rig = new Rig(recorder());
  rig.session.hooks = { key: ({ key }) => key === "p", overlay: (text) => text.write(0, 1, "debugger") };
  rig.session.paused = true;
  rig.type("\x1b[112u\x1b[97u");
  assert.deepEqual([rig.screen.line(1), rig.session.wakeAt], ["debugger", Infinity]);
  rig.session.step();
  rig.advance();
  assert.deepEqual([rig.screen.line(0), keysOf(rig)], ["tick 1", ["press a"]]);
});

test("with an error hook a broken game pauses, and a replacement takes over the screen", () => {
  const fail = () => assert.fail("broken");
  assert.throws(() => new Rig({ update: fail }).step(), /broken/);
  const errors = [];
  const rig = new Rig({ update: fail });
  rig.session.hooks = { error: (error) => errors.push(error.message) };
  rig.step();
  assert.throws(() => rig.session.replaceGame({ start: fail }), /broken/);
  rig.session.replaceGame({ draw: fail });
  rig.advance();
  assert.deepEqual([errors, rig.session.paused, rig.session.ended], [["broken", "broken"], true, false]);

  rig.session.replaceGame(recorder({ mouse: true, mode: "half" }));
  rig.session.paused = false;
  rig.step(2);
  assert.deepEqual([rig.screen.line(0), rig.g.display.mode], ["tick 2", "half"]);
  assert.equal(rig.screen.modes.mouseTracking, "motion");
  rig.write(rig.session.leave());
  assert.deepEqual(rig.screen.modes, fresh);
});
