import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { settingsFrom } from "../../engine/hosts/terminal/settings.ts";
import { keysOf, Rig, recorder } from "./rig.ts";

const XTERM = { TERM: "xterm-256color" };
const colorful = { mode: "auto", draw: (_, screen) => screen.rect(0, 0, 9, 9, "#c86432") };
const silent = (env, options) => new Rig(colorful, { profile: "silent", env, ...options });
const capabilitiesOf = (rig) => rig.g.display.capabilities;

test("colour depth follows the environment", () => {
  for (const [env, colors] of [
    [{ TERM: "xterm" }, "16"],
    [XTERM, "256"],
    [{}, "256"],
    [{ ...XTERM, COLORTERM: "truecolor" }, "truecolor"],
    [{ ...XTERM, COLORTERM: "24bit" }, "truecolor"],
    [{ TERM: "xterm-kitty" }, "truecolor"],
    [{ TERM: "xterm-direct" }, "truecolor"],
    [{ WT_SESSION: "1" }, "truecolor"],
    [{ TERM: "linux", COLORTERM: "" }, "16"],
    [{ TERM: "vt100" }, "mono"],
    [{ TERM: "screen-256color", STY: "1", COLORTERM: "truecolor" }, "256"],
    [{ ...XTERM, NO_COLOR: "1" }, "mono"],
    [{ ...XTERM, NO_COLOR: "" }, "256"],
    [{ ...XTERM, FORCE_COLOR: "0" }, "mono"],
    [{ ...XTERM, FORCE_COLOR: "1", NO_COLOR: "1" }, "16"],
    [{ TERM: "vt100", FORCE_COLOR: "2" }, "256"],
    [{ TERM: "xterm", FORCE_COLOR: "3" }, "truecolor"],
    [{ ...XTERM, FORCE_COLOR: "yes", NO_COLOR: "1" }, "256"],
  ]) {
    assert.equal(capabilitiesOf(silent(env)).colors, colors, JSON.stringify(env));
  }
  assert.equal(capabilitiesOf(silent({ NO_COLOR: "1" }, { colors: "16" })).colors, "16");
});

test("a terminal's name raises the depth that ssh lost, but never against NO_COLOR", () => {
  assert.equal(capabilitiesOf(new Rig({}, { env: XTERM })).colors, "truecolor");
  assert.equal(capabilitiesOf(new Rig({}, { env: { ...XTERM, NO_COLOR: "1" } })).colors, "mono");
  assert.equal(capabilitiesOf(new Rig({}, { profile: "xterm", env: { COLORTERM: "truecolor" } })).colors, "truecolor");
});

test("auto takes the finest glyphs that the terminal is known to draw", () => {
  for (const [name, mode] of Object.entries({
    "kitty(0.39.1)": "sextant",
    "kitty(0.40.0)": "octant",
    "foot(1.9.2)": "sextant",
    "foot(1.20.0)": "octant",
    "ghostty 1.2.0": "octant",
    "VTE(7600)": "quadrant",
    "XTerm(390)": "quadrant",
    "tmux 3.5a": "half",
  })) {
    const rig = silent({ TERM: "xterm-kitty" });
    rig.type(`\x1bP>|${name}\x1b\\\x1b[?62c`);
    assert.deepEqual([capabilitiesOf(rig).name, rig.g.display.mode], [name, mode]);
  }
  assert.equal(silent({ TERM: "tmux-256color", TERM_PROGRAM: "ghostty" }).g.display.mode, "half");
});

test("a locale that is not UTF-8 gets only ASCII, whatever the terminal or the mode", () => {
  const game = { mode: "octant", draw: colorful.draw };
  const rig = new Rig(game, { env: { TERM: "xterm-kitty", LANG: "en_US.UTF-8", LC_ALL: "de_DE.ISO-8859-1" } });
  assert.deepEqual([rig.g.display.mode, rig.g.display.requestedMode], ["ascii", "octant"]);
  assert.doesNotMatch(rig.output, /[^\0-\x7f]/);
});

test("a mode that the player names is believed, except on the Linux console", () => {
  assert.equal(silent(XTERM, { mode: "braille" }).g.display.mode, "braille");
  assert.equal(silent(XTERM, { mode: "octant" }).g.display.mode, "octant");
  assert.equal(capabilitiesOf(new Rig({}, { mode: "braille" })).glyphs, "octant");
  assert.equal(silent(XTERM, { mode: "kitty" }).g.display.mode, "half");
  assert.equal(silent({ TERM: "linux" }, { mode: "octant" }).g.display.mode, "half");
});

test("one batch of queries, DA1 last, teaches the game its terminal", () => {
  const rig = new Rig(recorder());
  assert.equal(rig.output.split("\x1b[c").length, 2);
  assert.ok(rig.output.indexOf("\x1b_G") < rig.output.indexOf("\x1b[c"));
  const { name, keyboardFlags, synchronizedOutput, pixelMouse, cellWidth, cellHeight } = capabilitiesOf(rig);
  assert.deepEqual(
    [name, keyboardFlags, synchronizedOutput, pixelMouse, cellWidth, cellHeight],
    ["kitty(0.47.0)", 31, true, true, 8, 16],
  );
  rig.step();
  assert.deepEqual(rig.g.state.events, []);
});

test("only what a reply confirms is learnt", () => {
  const rig = silent(XTERM);
  rig.type("\x1b[?1u\x1b[?2026;4$y\x1b[?1016;0$y\x1b[4;240;400t\x1b[6;0;0t\x1b_Gi=31;ENOTSUP\x1b\\\x1b[?4;44c");
  const { keyboardFlags, synchronizedOutput, pixelMouse, kittyGraphics, sixel, cellWidth } = capabilitiesOf(rig);
  assert.deepEqual(
    [keyboardFlags, synchronizedOutput, pixelMouse, kittyGraphics, sixel, cellWidth],
    [1, false, false, false, false, 10],
  );
  rig.type("\x1b_Gi=31;OK\x1b\\\x1b[?62;4c");
  assert.ok(capabilitiesOf(rig).kittyGraphics && capabilitiesOf(rig).sixel);
});

test("an xterm that gives no sizes has sixel while its window is within the largest picture", () => {
  const rig = silent(XTERM);
  const reply = (width, height) => rig.type(`\x1b[?2;0;1000;1000S\x1b[?2;0;${width};${height}S\x1b[?63;4c`);
  const cell = () => [capabilitiesOf(rig).cellWidth, capabilitiesOf(rig).cellHeight];
  assert.ok(!rig.output.includes("\x1b[?2;"));
  assert.ok(rig.type("\x1b[?63;4c").includes("\x1b[?2;4;0S\x1b[?2;1;0S\x1b[c"));
  assert.ok(!reply(rig.screen.cols * 8, rig.screen.rows * 17).includes("\x1b[?2;"));
  assert.deepEqual(cell(), [8, 17]);
  assert.ok(rig.resize(200, 50).includes("\x1b[?2;1;0S"));
  reply(1000, 850);
  assert.deepEqual(cell(), [0, 0]);
});

test("no reply, however odd, throws or reaches the screen", () => {
  const numbers = fc.array(fc.oneof(fc.constantFrom("", 0, 1, 2, 4, 6, 1016, 2026), fc.nat(), fc.constant(1e20)));
  const reply = fc
    .tuple(fc.constantFrom("", "?"), numbers, fc.constantFrom("u", "$y", "t", "c", "n"))
    .map(([prefix, values, final]) => `\x1b[${prefix}${values.join(";")}${final}`);
  const survives = (replies) => {
    const rig = new Rig(recorder({ mouse: true, size: [20, 10] }), { profile: "silent", cols: 12, rows: 3 });
    rig.type(`${replies.join("")}\x1b[?62c\x1b[<0;5;5M`);
    rig.step();
    assert.equal(rig.screen.text().trim(), "tick 1");
  };
  return fc.assert(fc.property(fc.array(reply), survives), { seed: 1, numRuns: 150 });
});

test("a terminal that answers nothing gets its first frame at once, and delays the exit only at the start", () => {
  const rig = new Rig(recorder(), { profile: "silent" });
  assert.equal(rig.screen.line(0), "tick 0");
  assert.ok(rig.session.repliesUntil > rig.now);
  rig.step(60);
  rig.write(rig.session.leave(rig.now, true));
  assert.ok(rig.session.repliesUntil < rig.now);
});

test("under tmux or screen no bare graphics query is sent", () => {
  for (const env of [{ ...XTERM, TMUX: "/tmp/tmux" }, { TERM: "tmux-256color" }, { ...XTERM, STY: "1" }]) {
    const rig = silent(env, { mode: "kitty" });
    rig.write(rig.session.leave());
    assert.ok(!(rig.output + rig.session.rescue).includes("\x1b_G"));
  }
});

test("Terminal.app gets 256 colours and no DECRQM", () => {
  const { output } = silent({ ...XTERM, TERM_PROGRAM: "Apple_Terminal" });
  assert.match(output, /[34]8;5;\d+/);
  assert.doesNotMatch(output, /[34]8;2;|\$p/);
});

test("the Linux console gets no query, title or keyboard push, and a clear screen at the end", () => {
  const game = { mouse: true, start: (g) => g.host.setTitle("x") };
  const rig = new Rig(game, { profile: "silent", env: { TERM: "linux" } });
  assert.ok(rig.write(rig.session.leave()).includes("\x1b[H\x1b[J"));
  for (const sequence of ["\x1b[c", "\x1b]", "\x1b[>", "$p", "?100"]) assert.ok(!rig.output.includes(sequence));
});

test("overrides beat replies, and legacyInput leaves the Kitty keyboard off", () => {
  const capabilities = { synchronizedOutput: false, glyphs: "half" };
  const rig = new Rig(recorder({ mode: "auto" }), { legacyInput: true, capabilities });
  assert.deepEqual([rig.screen.modes.keyboardFlags, rig.g.display.mode], [0, "half"]);
  rig.type("a");
  assert.ok(!rig.step(60).includes("2026"));
  assert.deepEqual(keysOf(rig), ["press a", "release a"]);
});

test("GLYPHCADE variables are read, and options beat them", () => {
  const env = {
    GLYPHCADE_MODE: "Half",
    GLYPHCADE_COLORS: "16",
    GLYPHCADE_LEGACY_INPUT: "1",
    GLYPHCADE_SEED: "0",
    GLYPHCADE_STATS: "",
    GLYPHCADE_RECORD: "My Run",
    GLYPHCADE_CAPABILITIES: "sixel=1, cellWidth=10,colors=256,repeat=true",
  };
  assert.deepEqual(settingsFrom({ colors: "256", mode: undefined, capabilities: { repeat: false } }, env), {
    mode: "half",
    colors: "256",
    legacyInput: true,
    stats: false,
    seed: 0,
    record: "My Run",
    replay: undefined,
    capabilities: { sixel: true, cellWidth: 10, colors: "256", repeat: false },
  });
});

test("a bad override names itself, its value and what was expected", () => {
  for (const [options, env, message] of [
    [{}, { GLYPHCADE_COLORS: "8" }, /GLYPHCADE_COLORS: found "8", expected one of "truecolor", "256"/],
    [{}, { GLYPHCADE_SEED: "1.5" }, /GLYPHCADE_SEED: found "1.5", expected a whole number/],
    [{}, { GLYPHCADE_STATS: "maybe" }, /GLYPHCADE_STATS: found "maybe"/],
    [{}, { GLYPHCADE_CAPABILITIES: "sixel" }, /found "sixel", expected NAME=VALUE/],
    [{}, { GLYPHCADE_CAPABILITIES: "sixels=1" }, /found "sixels", expected one of "name"/],
    [{}, { GLYPHCADE_CAPABILITIES: "cellWidth=wide" }, /cellWidth in GLYPHCADE_CAPABILITIES: found "wide"/],
    [{ colors: 256 }, {}, /the option colors: found 256, expected one of "truecolor", "256"/],
    [{ seed: -1 }, {}, /the option seed: found -1/],
    [{ keys: { debug: "F1" } }, {}, /the option keys: found "debug"/],
    [{ keys: { log: "f2" } }, {}, /the option keys: found "f2", expected a key's name/],
    [{ record: "a" }, { GLYPHCADE_REPLAY: "b" }, /Cannot both record and replay/],
  ]) {
    assert.throws(() => settingsFrom(options, env), message);
  }
});
