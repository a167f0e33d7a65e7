import assert from "node:assert/strict";
import { test } from "node:test";
import { Random } from "../../engine/core/random.ts";
import { legacyBytes, watch } from "./support.ts";

const X11 = { delay: 660, interval: 40 };
const [LEFT, RIGHT, UP] = ["ArrowLeft", "ArrowRight", "ArrowUp"];
/** A hold from which the keyboard can be learnt, well before 4000 ms. */
const LESSON = ["z", 0, 2000];

/** Checks something on every keyboard. `play` gives what was seen, and when the last byte came. */
function onEveryKeyboard(name, check) {
  test(name, () => {
    for (const delay of [250, 300, 375, 500, 600, 660]) {
      for (const interval of [20, 30, 40, 83, 92]) {
        for (const spread of [0, 10, 25]) {
          const random = new Random(delay + interval + spread);
          const play = (strokes, names, options) => {
            const sent = legacyBytes(strokes, { delay, interval, jitter: () => random.float(0, spread) });
            return { ...watch(sent, names, options), last: sent.at(-1)[0], bytes: sent.length };
          };
          try {
            check(play, delay);
          } catch (cause) {
            throw new Error(`delay ${delay}, interval ${interval}, jitter ${spread}: ${cause.message}`, { cause });
          }
        }
      }
    }
  });
}

function assertBetween(value, min, max) {
  assert.ok(value >= min && value <= max, `${value} is not from ${min} to ${max}`);
}

/** The end of a hold that was unbroken and had one press. */
function endOfOneHold({ presses, spans }) {
  assert.equal(presses.length, 1, `presses at ${presses}`);
  assert.equal(spans.length, 1);
  return spans[0][1];
}

onEveryKeyboard("a held key is one hold that ends within 200 ms of its last repeat", (play) => {
  for (const lesson of [[], [LESSON]]) {
    const seen = play([...lesson, [RIGHT, 4000, 6000]], [RIGHT]);
    assertBetween(endOfOneHold(seen[RIGHT]), seen.last, seen.last + 200);
    assertBetween(seen[RIGHT].presses[0], 4000, 4030);
  }
});

onEveryKeyboard("once the delay is learnt, a tap lasts little longer than it", (play, delay) => {
  const seen = play([LESSON, ["x", 4000, 4060]], ["x"]);
  assertBetween(endOfOneHold(seen.x), 4000 + delay, 4000 + delay + 120);
});

onEveryKeyboard("taps at any pace are all presses, and are all typed", (play) => {
  for (const lesson of [[], [LESSON]]) {
    for (const gap of [150, 200, 260, 400, 500, 660, 900]) {
      const taps = [0, 1, 2, 3, 4].map((count) => ["x", 4000 + count * gap, 4050 + count * gap]);
      const seen = play([...lesson, ...taps], ["x"]);
      assert.equal(seen.x.presses.length, 5, `gap ${gap}`);
      assert.equal(seen.text.length, seen.bytes);
      for (const [count, at] of seen.x.presses.entries()) assertBetween(at - taps[count][1], 0, 190);
    }
  }
});

onEveryKeyboard("two quick taps are two presses, at once", (play) => {
  for (const gap of [50, 80, 120, 160]) {
    const { x } = play(
      [
        ["x", 0, 30],
        ["x", gap, gap + 30],
      ],
      ["x"],
    );
    assert.equal(x.presses.length, 2);
    assertBetween(x.presses[1], gap, gap + 30);
  }
});

onEveryKeyboard("a tap and then a hold are two presses", (play) => {
  for (const gap of [150, 300, 500]) {
    const { x, last } = play(
      [
        ["x", 0, 50],
        ["x", gap, 3000],
      ],
      ["x"],
    );
    assert.equal(x.presses.length, 2, `gap ${gap}`);
    assert.equal(x.spans.length, 1);
    assertBetween(x.spans[0][1], last, last + 200);
  }
});

onEveryKeyboard("running and then jumping keeps running, and stops in the end", (play) => {
  for (const jump of [" ", "z", UP]) {
    for (const runUp of [30, 200, 1500]) {
      const jumps = [0, 700, 1400].map((at) => [jump, runUp + at, runUp + at + 100]);
      const seen = play([[RIGHT, 0, 9000], ...jumps], [RIGHT, jump]);
      assertBetween(endOfOneHold(seen[RIGHT]), seen.last + 900, seen.last + 1100);
      assert.equal(seen[jump].presses.length, 3);
    }
  }
});

onEveryKeyboard("running keeps on for as long as fire is held", (play) => {
  const seen = play(
    [
      [RIGHT, 0, 5000],
      [" ", 1200, 5000],
    ],
    [RIGHT],
  );
  assertBetween(endOfOneHold(seen[RIGHT]), seen.last, seen.last + 200);
});

onEveryKeyboard("a jump is not kept down by the run that follows it", (play) => {
  assertBetween(
    endOfOneHold(
      play(
        [
          [" ", 0, 80],
          [RIGHT, 100, 4000],
        ],
        [" "],
      )[" "],
    ),
    0,
    760,
  );
});

onEveryKeyboard("the opposite direction ends a hold at once", (play) => {
  const cases = [
    [RIGHT, LEFT, {}],
    ["w", "s", {}],
    ["d", LEFT, { left: [LEFT, "a"], right: [RIGHT, "d"] }],
    ["l", "j", { move: { negative: ["j"], positive: ["l"] } }],
  ];
  for (const [first, second, actions] of cases) {
    const seen = play(
      [
        [first, 0, 1500],
        [second, 1500, 1600],
      ],
      [first, second],
      { actions },
    );
    assert.equal(endOfOneHold(seen[first]), seen[second].presses[0]);
  }
});

onEveryKeyboard("a change of course does not go diagonally for ever, but two keys pressed together do", (play) => {
  assertBetween(
    endOfOneHold(
      play(
        [
          [RIGHT, 0, 1500],
          [UP, 1500, 6000],
        ],
        [RIGHT],
      )[RIGHT],
    ),
    1500,
    2600,
  );
  const together = play(
    [
      [RIGHT, 0, 4000],
      [UP, 20, 4000],
    ],
    [RIGHT],
  );
  assertBetween(endOfOneHold(together[RIGHT]), together.last, together.last + 200);
});

onEveryKeyboard("two players share a keyboard", (play) => {
  const actions = { one: { negative: ["w"], positive: ["s"] }, two: { negative: [UP], positive: ["ArrowDown"] } };
  const both = play(
    [
      ["s", 0, 4000],
      [UP, 1200, 4000],
    ],
    ["s", UP],
    { actions },
  );
  assertBetween(endOfOneHold(both.s), both.last, both.last + 200);
  assertBetween(endOfOneHold(both[UP]), both.last, both.last + 200);
  const nudge = play(
    [
      ["s", 0, 60],
      [UP, 200, 4000],
    ],
    ["s"],
    { actions },
  );
  assertBetween(endOfOneHold(nudge.s), 0, 760);
});

onEveryKeyboard("a latch holds until a second press, even a long one, or its opposite", (play) => {
  const actions = { move: { negative: [LEFT], positive: [RIGHT], legacy: "latch" } };
  const again = play(
    [
      [RIGHT, 0, 1500],
      [" ", 2000, 2050],
      [RIGHT, 5000, 6500],
    ],
    [RIGHT],
    { actions },
  );
  assertBetween(endOfOneHold(again[RIGHT]), 5000, 5030);
  const turned = play(
    [
      [RIGHT, 0, 50],
      [LEFT, 5000, 5050],
    ],
    [RIGHT, LEFT],
    { actions },
  );
  assertBetween(endOfOneHold(turned[RIGHT]), 5000, 5030);
  assert.equal(endOfOneHold(turned[LEFT]), Infinity);
});

test("a tap action lets go after its time, and no press of it is kept waiting", () => {
  const sent = legacyBytes(
    [
      ["x", 0, 50],
      ["x", 400, 450],
      ["y", 1000, 1050],
    ],
    X11,
  );
  const actions = { fire: { keys: ["x"], legacy: "tap" }, slow: { keys: ["y"], legacy: "tap", tapMs: 250 } };
  const { fire, slow } = watch(sent, ["fire", "slow"], { actions });
  assert.deepEqual(fire, {
    presses: [0, 400],
    spans: [
      [0, 100],
      [400, 500],
    ],
  });
  assert.deepEqual(slow.spans, [[1000, 1250]]);
});

test("fast tapping is not taken for a hold", () => {
  for (const gap of [70, 90, 110]) {
    const taps = Array.from({ length: 12 }, (_, count) => ["x", count * gap, count * gap + 30]);
    assert.equal(watch(legacyBytes(taps, X11), ["x"]).x.presses.length, 12);
  }
});

test("someone who keeps tapping is not kept waiting", () => {
  const taps = [0, 300, 600, 900, 1200].map((at) => [at, "x"]);
  assert.deepEqual(watch(taps, ["x"]).x.presses.slice(3), [900, 1200]);
});

test("a delay outside the usual range costs one extra press, once", () => {
  for (const keyboard of [
    { delay: 150, interval: 15 },
    { delay: 1000, interval: 33 },
    { delay: 1000, interval: 90 },
  ]) {
    const { x } = watch(legacyBytes([LESSON, ["x", 4000, 7000]], keyboard), ["x"]);
    assertBetween(endOfOneHold(x), 6900, 7200);
  }
});

test("a link that stalls among repeats does not spoil what was learnt", () => {
  const sent = legacyBytes(
    [
      ["z", 0, 3000],
      ["x", 5000, 7000],
    ],
    X11,
  );
  const stalled = sent.map(([at, bytes]) => [at > 1500 && at < 1800 ? 1800 : at, bytes]);
  const { x, z } = watch(stalled, ["x", "z"]);
  assertBetween(endOfOneHold(x), 6900, 7200);
  assert.ok(z.presses.length <= 2, `presses at ${z.presses}`);
});

test("a hold that ends just after its first repeat does not run on for another delay", () => {
  const { x } = watch(legacyBytes([LESSON, ["x", 4000, 4680]], X11), ["x"]);
  assertBetween(x.spans.at(-1)[1], 4660, 4860);
});
