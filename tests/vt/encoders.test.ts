import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { InputDecoder } from "glyphcade/terminal";
import { encodeFocus, encodeKey, encodeMouse, encodePaste, VirtualTerminal } from "glyphcade/testing";

function modesAfter(output) {
  const terminal = new VirtualTerminal();
  terminal.write(output);
  return terminal.modes;
}
const shown = (bytes) => String.fromCharCode(...bytes).replaceAll("\x1b", "^");

test("keys are sent as the modes ask", () => {
  const modes = ["", "\x1b[?1h", "\x1b[>1u", "\x1b[>3u", "\x1b[>31u"].map(modesAfter);
  for (const [stroke, ...expected] of [
    [{ key: "a" }, "a", "a", "a", "a", "^[97;;97u"],
    [{ key: "a", action: "repeat" }, "a", "a", "a", "a", "^[97;1:2;97u"],
    [{ key: "a", action: "release" }, "", "", "", "^[97;1:3u", "^[97;1:3u"],
    [{ key: "!", mods: ["shift"] }, "!", "!", "!", "!", "^[49:33;2;33u"],
    [{ key: "c", mods: ["ctrl"] }, "\x03", "\x03", "^[99;5u", "^[99;5u", "^[99;5u"],
    [{ key: "x", mods: ["alt"] }, "^x", "^x", "^[120;3u", "^[120;3u", "^[120;3u"],
    [{ key: "ArrowUp" }, "^[A", "^OA", "^[A", "^[A", "^[A"],
    [{ key: "ArrowUp", action: "release" }, "", "", "", "^[1;1:3A", "^[1;1:3A"],
    [{ key: "End", mods: ["ctrl"] }, "^[1;5F", "^[1;5F", "^[1;5F", "^[1;5F", "^[1;5F"],
    [{ key: "F1" }, "^OP", "^OP", "^[P", "^[P", "^[P"],
    [{ key: "F3" }, "^OR", "^OR", "^[13~", "^[13~", "^[13~"],
    [{ key: "F12", mods: ["shift"] }, "^[24;2~", "^[24;2~", "^[24;2~", "^[24;2~", "^[24;2~"],
    [{ key: "Escape" }, "^", "^", "^[27u", "^[27u", "^[27u"],
    [{ key: "Enter" }, "\r", "\r", "\r", "\r", "^[13u"],
    [{ key: "Enter", action: "release" }, "", "", "", "", "^[13;1:3u"],
    [{ key: "Tab", mods: ["shift"] }, "^[Z", "^[Z", "^[9;2u", "^[9;2u", "^[9;2u"],
    [{ key: "Shift", mods: ["shift"] }, "", "", "", "", "^[57441;2u"],
    [{ key: "Dead" }, "", "", "", "", ""],
  ]) {
    assert.deepEqual(
      modes.map((mode) => shown(encodeKey(stroke, mode))),
      expected,
      JSON.stringify(stroke),
    );
  }
  assert.equal(shown(encodeKey({ key: "с", position: "c", mods: ["ctrl"] }, modes[4])), "^[1089::99;5u");
});

test("the engine's decoder reads back every key that Kitty sends", () => {
  const names = "Escape Enter Tab Backspace ArrowLeft Home Insert PageDown F2 F3 F5 F11 F35 Pause MediaStop".split(" ");
  const stroke = fc.record({
    key: fc.constantFrom(...names, ..."az5 ;é蛇"),
    action: fc.constantFrom("press", "repeat", "release"),
    mods: fc.subarray(["alt", "ctrl", "super"]),
  });
  const property = fc.property(stroke, (sent) => {
    assert.deepEqual(new InputDecoder().feed(encodeKey(sent, modesAfter("\x1b[>31u"))), [{ type: "key", ...sent }]);
  });
  return fc.assert(property, { seed: 5, numRuns: 300 });
});

test("the mouse is filtered by the tracking mode", () => {
  const strokes = [
    ["press", "left"],
    ["release", "left"],
    ["move", "right"],
    ["move", "none"],
    ["wheel", "wheelDown"],
  ];
  const sent = (mode) =>
    strokes.map(([action, button]) =>
      shown(encodeMouse({ action, button, col: 2, row: 0 }, modesAfter(`\x1b[?${mode};1006h`))),
    );
  assert.deepEqual(sent(0), ["", "", "", "", ""]);
  assert.deepEqual(sent(9), ["^[<0;3;1M", "", "", "", ""]);
  assert.deepEqual(sent(1000), ["^[<0;3;1M", "^[<0;3;1m", "", "", "^[<65;3;1M"]);
  assert.deepEqual(sent(1002), ["^[<0;3;1M", "^[<0;3;1m", "^[<34;3;1M", "", "^[<65;3;1M"]);
  assert.deepEqual(sent(1003), ["^[<0;3;1M", "^[<0;3;1m", "^[<34;3;1M", "^[<35;3;1M", "^[<65;3;1M"]);
  assert.equal(modesAfter("\x1b[?1002h\x1b[?1003h\x1b[?1003l").mouseTracking, "off");
});

test("the mouse has an old form, up to column 222, and one in pixels", () => {
  const at = (col, modes, more) =>
    shown(encodeMouse({ action: "press", button: "left", col, row: 1, ...more }, modesAfter(modes)));
  assert.equal(at(0, "\x1b[?1000h", { mods: ["ctrl"] }), '^[M0!"');
  assert.equal(at(222, "\x1b[?1000h", { action: "release" }), '^[M#\xff"');
  assert.equal(at(223, "\x1b[?1000h"), "");
  assert.equal(at(2.5, "\x1b[?1000;1006;1016h"), "^[<0;21;17M");
});

test("a paste loses its ESC, ends lines with CR, and is bracketed on request", () => {
  assert.equal(shown(encodePaste("a\r\nb\n\x1b[201~", modesAfter(""))), "a\rb\r[201~");
  assert.equal(shown(encodePaste("\x1b[201~q", modesAfter("\x1b[?2004h"))), "^[200~[201~q^[201~");
});

test("focus is reported on request", () => {
  assert.equal(shown(encodeFocus(false, modesAfter(""))), "");
  assert.equal(shown(encodeFocus(false, modesAfter("\x1b[?1004h"))), "^[O");
});
