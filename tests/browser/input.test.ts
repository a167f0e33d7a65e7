import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { HeldKeys, isBrowserShortcut, plainPress, pressOf } from "../../engine/hosts/browser/keys.ts";
import { padKeys, touchLayout } from "../../engine/hosts/browser/touch-layout.ts";

/** A DOM event, from a chord such as "ctrl shift T". */
function domKey(chord, code = "") {
  const words = chord.split(" ");
  const [shiftKey, altKey, ctrlKey, metaKey] = ["shift", "alt", "ctrl", "meta"].map((name) => words.includes(name));
  return { key: words.at(-1), code, shiftKey, altKey, ctrlKey, metaKey };
}

test("a key has its character, the one without Shift, and its position", () => {
  const expected = { type: "key", key: "Z", action: "press", mods: ["shift"], unshifted: "z", position: "w" };
  assert.deepEqual(pressOf(domKey("shift Z", "KeyW")), expected);
  assert.deepEqual(pressOf(domKey("ctrl alt @", "KeyQ"), true).mods, []);
  assert.equal(pressOf(domKey("Dead")), undefined);
  assert.equal(pressOf(domKey("Unidentified")), undefined);
});

test("the browser keeps its shortcuts, and the game gets the rest", () => {
  const browsers = ["ctrl r", "ctrl shift I", "ctrl +", "meta s", "alt ArrowLeft", "F5", "F12", "shift Tab"];
  const games = ["r", "Tab", "ctrl a", "ctrl Control", "meta Meta", "shift ArrowLeft", "F2", "Escape"];
  const kept = [...browsers, ...games].filter((chord) => isBrowserShortcut(pressOf(domKey(chord))));
  assert.deepEqual(kept, browsers);
  assert.ok(isBrowserShortcut(pressOf(domKey("ctrl м", "KeyV"))), "paste on a Russian keyboard");
});

test("whatever holds the keys, each press gets exactly one release", async () => {
  const step = fc.tuple(fc.constantFrom("KeyA", "KeyB", "finger"), fc.constantFrom("a", "b", "Enter", undefined));
  const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
    const down = new Set();
    const held = new HeldKeys(({ key, action }) => {
      assert.equal(down.has(key), action !== "press");
      if (action === "release") down.delete(key);
      else down.add(key);
    });
    const holders = new Map();
    for (const [holder, key] of steps) {
      if (key) held.press(holder, plainPress(key));
      else held.release(holder);
      holders.set(holder, key);
      assert.deepEqual([...down].sort(), [...new Set(holders.values())].filter(Boolean).sort());
    }
    held.releaseAll();
    assert.equal(down.size, 0);
  });
  await fc.assert(property, { seed: 1 });
});

test("a touch screen gets a pad for steering, and a button for each other action", () => {
  const buttonsOf = ({ buttons }) => buttons.map(({ label, key }) => `${label}=${key}`);
  assert.deepEqual(buttonsOf(touchLayout(undefined)), ["space= ", "enter=Enter", "esc=Escape"]);
  const layout = touchLayout({ run: { negative: ["KeyA"], positive: ["KeyD"] }, jump: [" ", "w"], start: [" ", "r"] });
  assert.deepEqual(layout.pad, ["a", "w", "d", "s"]);
  assert.deepEqual(buttonsOf(layout), ["jump= ", "start=r", "enter=Enter", "esc=Escape"]);
});

test("a pad's corner holds two keys, but only one in a game on a grid", () => {
  const free = touchLayout(undefined);
  const onGrid = touchLayout({ up: ["ArrowUp"], left: ["ArrowLeft"] });
  assert.deepEqual(padKeys(free, 0.1, -0.1), []);
  assert.deepEqual(padKeys(free, 0.9, 0.1), ["ArrowRight"]);
  assert.deepEqual(padKeys(free, -0.7, -0.7), ["ArrowLeft", "ArrowUp"]);
  assert.deepEqual(padKeys(onGrid, -0.7, -0.7), ["ArrowLeft"]);
  assert.deepEqual(padKeys(onGrid, 0.6, 0.7), ["ArrowDown"]);
});
