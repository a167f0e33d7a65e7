import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { checkActions } from "../../engine/input/actions.ts";
import { EventQueue } from "../../engine/input/event-queue.ts";
import { InputState } from "../../engine/input/input-state.ts";
import { KeyHolds } from "../../engine/input/key-holds.ts";
import { keyId } from "../../engine/input/key-names.ts";
import { key } from "../support/simulate.ts";
import { brief, decode, watch } from "./support.ts";

const KITTY = { exact: true };

/** The state after one tick for each piece of bytes. */
function stateAfter(pieces, actions) {
  const input = new InputState({ actions, mouse: true });
  for (const piece of pieces) input.beginTick(decode(piece));
  return input;
}

test("an action fires on its key's press, and not again on the release", () => {
  const seen = watch([[0, "\x1b[106u\x1b[106;1:3u"]], ["fire"], { ...KITTY, actions: { fire: ["j"] } });
  assert.deepEqual(seen.fire, { presses: [0], spans: [[0, 10]] });
});

test("with Kitty, keys stay down until released, opposites too, whatever their legacy policy", () => {
  const sent = [
    [0, "\x1b[C"],
    [10, "\x1b[D"],
    [5000, "\x1b[1;1:3C"],
    [6000, "\x1b[1;1:3D"],
  ];
  const actions = { left: { keys: ["ArrowLeft"], legacy: "tap" } };
  const seen = watch(sent, ["ArrowRight", "left"], { ...KITTY, actions });
  assert.deepEqual([seen.ArrowRight.spans, seen.left.spans], [[[0, 5000]], [[10, 6000]]]);
});

test("losing the focus lets go of keys and buttons", () => {
  const seen = watch(
    [
      [0, "\x1b[57441;2u\x1b[<0;1;1M"],
      [100, "\x1b[O"],
    ],
    ["Shift", "MouseLeft"],
    KITTY,
  );
  assert.deepEqual([seen.Shift.spans, seen.MouseLeft.spans], [[[0, 100]], [[0, 100]]]);
});

test("legacy keys from a multiplexer end on a timer, though Kitty mode was granted", () => {
  assert.deepEqual(watch([[0, "www"]], ["w"], KITTY).w.spans, [[0, 720]]);
  const arrows = [0, 500, 530, 560, 590].map((at) => [at, "\x1b[C"]);
  assert.ok(watch(arrows, ["ArrowRight"], KITTY).ArrowRight.spans.at(-1)[1] < 800);
});

test("one stray plain character does not cost exact holds", () => {
  const sent = [
    [0, "é"],
    [100, "\x1b[97u\x1b[97;1:3u"],
    [200, "\x1b[C"],
    [3000, "\x1b[1;1:3C"],
  ];
  assert.deepEqual(watch(sent, ["ArrowRight"], KITTY).ArrowRight.spans, [[200, 3000]]);
});

test("a key that comes up under another name is still released", () => {
  for (const [name, down, up] of [
    ["w", "\x1b[119u", "\x1b[119:87;2:3u"],
    ["!", "\x1b[49:33;2;33u", "\x1b[49;1:3u"],
  ]) {
    assert.deepEqual(
      watch(
        [
          [0, down],
          [50, up],
        ],
        [name],
        KITTY,
      )[name].spans,
      [[0, 50]],
    );
  }
});

test("letters match in either case, by position on non-Latin layouts, and by KeyX anywhere", () => {
  const downAfter = (bytes) => ["w", "W", "KeyW", "z", "ц"].filter((name) => stateAfter([bytes]).down(name));
  assert.deepEqual(downAfter("W"), ["w", "W", "KeyW"]);
  assert.deepEqual(downAfter("\x1b[1094::119u"), ["w", "W", "KeyW", "ц"]);
  assert.deepEqual(downAfter("\x1b[122::119u"), ["KeyW", "z"]);
});

test("an action is released when its last key is", () => {
  const pieces = ["\x1b[97u\x1b[98u", "\x1b[97;1:3u", "\x1b[98;1:3u", ""];
  const states = [1, 2, 3, 4].map((count) => stateAfter(pieces.slice(0, count), { go: ["a", "B"] }));
  assert.deepEqual(
    states.map((input) => [+input.pressed("go"), +input.down("go"), +input.released("go")].join("")),
    ["110", "010", "001", "000"],
  );
});

test("axes", () => {
  const input = new InputState({ actions: { x: { negative: ["a", "ArrowLeft"], positive: ["d"] } } });
  const values = [[], [key("a")], [key("d")], [key("a", "release")], []].map((events) => {
    input.beginTick(events);
    return [input.axis("x"), input.axis("a", "d")];
  });
  assert.deepEqual(values, [
    [0, 0],
    [-1, -1],
    [0, 0],
    [1, 1],
    [1, 1],
  ]);
});

test("text has what was typed and pasted, and no shortcut or control character", () => {
  const bytes = "aB\x1b[97;1:2u\x1b[97;1:3u\r\x01\x1bx\x1b[A\x1b[200~q\r\n\x1b[2J\tz\x1b[201~";
  const input = stateAfter([bytes]);
  assert.equal(input.text, "aBaq\n[2J\tz");
  assert.equal(input.pressed("q"), false);
  assert.equal(stateAfter([bytes, ""]).text, "");
});

test("the mouse keeps its place, and the wheel counts for one tick", () => {
  const input = new InputState({ mouse: true });
  input.beginTick(decode("\x1b[<65;3;4M\x1b[<65;3;4M\x1b[<2;5;6M").map((event) => ({ ...event, x: 8, y: 9 })));
  assert.deepEqual(input.mouse, { x: 8, y: 9, col: 4, row: 5, wheel: 2 });
  input.beginTick([]);
  assert.deepEqual([input.mouse.col, input.mouse.wheel, input.down("MouseRight")], [4, 0, true]);
});

test("a mouse release that was vague or lost still comes", () => {
  for (const up of ["\x1b[M#!!", "\x1b[<35;9;9M"]) {
    assert.deepEqual(
      watch(
        [
          [0, "\x1b[<0;1;1M"],
          [50, up],
        ],
        ["MouseLeft"],
      ).MouseLeft.spans,
      [[0, 50]],
    );
  }
});

test("a wrong name says what to write", () => {
  const input = new InputState({ actions: { jump: [" "], move: { negative: ["a"], positive: ["d"] } } });
  const meant = { left: "ArrowLeft", Space: " ", arrowup: "ArrowUp", esc: "Escape", f1: "F1", Digit1: "1" };
  for (const [wrong, right] of Object.entries({ ...meant, jmup: "jump", Escap: "Escape", "\n": "Enter" })) {
    const message = `Cannot read input: there is no key or action ${JSON.stringify(wrong)}. Write "${right}"`;
    assert.throws(() => input.pressed(wrong), { message });
  }
  for (const wrong of ["", "constructor", undefined, 32])
    assert.throws(() => input.down(wrong), /or an action: "jump"/);
  assert.throws(() => input.down("ctrl+s"), /Name the key alone/);
  assert.throws(() => input.down("MouseLeft"), /Add mouse: true/);
  assert.throws(() => input.axis("jump"), /found "jump", expected "move", or two keys/);
});

test("bad actions say what is wrong", () => {
  const cases = [
    [{ jump: ["Space"] }, /action "jump": there is no key "Space". Write " "/],
    [{ jump: "x" }, /found "x", expected a list of keys/],
    [{ jump: null }, /found null, expected a list of keys/],
    [{ jump: [] }, /found keys: \[\]/],
    [{ x: { negative: ["a"] } }, /found positive: undefined/],
    [{ x: { negative: ["a"], positive: ["A"] } }, /"a" in both/],
    [{ a: { keys: ["x"], legacy: "toggle" } }, /expected "hold", "tap" or "latch"/],
    [{ a: { keys: ["x"], legasy: "tap" } }, /found the field "legasy"/],
    [{ a: { keys: ["x"], tapMs: 50 } }, /needs legacy: "tap"/],
    [{ a: { keys: ["x"], legacy: "tap", tapMs: NaN } }, /found tapMs: NaN/],
    [{ a: { keys: ["x"], legacy: "tap" }, b: { keys: ["x"], legacy: "latch" } }, /another legacy policy in "a"/],
    [["x"], /expected an object/],
  ];
  for (const [actions, message] of cases) assert.throws(() => checkActions(actions), message);
});

test("each press is seen by exactly one tick, however many come at once", () => {
  const tap = "\x1b[97u\x1b[97;1:3u";
  assert.deepEqual(watch([[0, tap.repeat(3)]], ["a"], KITTY).a.presses, [0, 10, 20]);
  const typed = watch([[0, "hello, all"]], ["l"]);
  assert.deepEqual([typed.l.presses.length, typed.text], [4, "hello, all"]);
});

test("a flood is cut short, and leaves no key down", () => {
  const queue = new EventQueue();
  const input = new InputState();
  queue.push(key("b"));
  for (let count = 0; count < 20_000; count++) for (const action of ["press", "release"]) queue.push(key("a", action));
  queue.push(key("b", "release"));
  assert.ok(queue.length < 4200);
  while (queue.length > 0) input.beginTick(queue.take());
  input.beginTick(queue.take());
  assert.deepEqual([input.down("a"), input.down("b")], [false, false]);
});

test("a flood of mouse movements keeps the last, and one of pastes is bounded", () => {
  const queue = new EventQueue();
  for (let col = 1; col <= 10_000; col++) queue.push(decode(`\x1b[<35;${col};1M`)[0]);
  assert.equal(brief(queue.take()).at(-1), "move none 9999,0");
  const text = "x".repeat(2 ** 20);
  for (let count = 0; count < 100; count++) queue.push({ type: "paste", text });
  assert.equal(queue.length, 16);
});

test("whatever arrives, each press is followed by one release, and nothing falls due twice", () => {
  const plain = ["a", "A", "d", " ", "x", "y", "\x1b[C", "\x1b[D", "\x1b[O"];
  const bytes = fc.constantFrom(...plain, "\x1b[97u", "\x1b[97;1:2u", "\x1b[97;1:3u", "\x1b[1;1:3C", "\x1b[120;1:2u");
  const steps = fc.array(fc.tuple(bytes, fc.constantFrom(0, 30, 100, 300, 500, 2000)), { maxLength: 60, size: "max" });
  const actions = { latch: { keys: ["x"], legacy: "latch" }, tap: { keys: ["y"], legacy: "tap" } };
  const property = fc.property(steps, fc.boolean(), (sent, exact) => {
    const holds = Object.assign(new KeyHolds(actions), { exact });
    const events = [];
    let now = 0;
    for (const [text, wait] of sent) {
      now += wait;
      events.push(...holds.expire(now));
      assert.ok(holds.nextAt > now);
      events.push(...holds.accept(decode(text)[0], now));
    }
    const held = new Set();
    for (const event of [...events, ...holds.releaseAll()].filter(({ type }) => type === "key")) {
      assert.equal(held.has(keyId(event)), event.action !== "press");
      held[event.action === "release" ? "delete" : "add"](keyId(event));
    }
    assert.deepEqual([held.size, holds.nextAt], [0, Infinity]);
  });
  return fc.assert(property, { seed: 5, numRuns: 500 });
});
