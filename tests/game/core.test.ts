import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { atan2, cos, hypot, mix, Random, rgb, sin } from "glyphcade";
import { toRgb } from "../../engine/core/color.ts";

function samples(work) {
  const random = new Random(1);
  return Float64Array.from({ length: 20_000 }, () => work(random.float(-50, 50), random.float(-50, 50)));
}

for (const [name, ours] of Object.entries({ sin, cos, atan2, hypot })) {
  test(`${name} agrees with Math.${name}`, () => {
    const theirs = samples(Math[name]);
    assert.ok(samples(ours).every((value, index) => Math.abs(value - theirs[index]) < 1e-13));
  });
}

test("random numbers and maths give the same bits on every runtime and in every release", () => {
  const bits = samples((a, b) => sin(a) + cos(b) + atan2(a, b) + hypot(a, b));
  assert.equal(createHash("sha256").update(new Uint8Array(bits.buffer)).digest("hex").slice(0, 16), "b215adf4e055ebe4");
});

test("random whole numbers cover both ends evenly, and a shuffle loses nothing", () => {
  const random = new Random(2);
  const counts = Object.groupBy(
    Array.from({ length: 6000 }, () => random.int(-1, 1)),
    String,
  );
  assert.deepEqual(Object.keys(counts).sort(), ["-1", "0", "1"]);
  assert.ok(Object.values(counts).every(({ length }) => Math.abs(length - 2000) < 150));
  const shuffled = random.shuffle("abcdefgh");
  assert.notEqual(shuffled.join(""), "abcdefgh");
  assert.equal(shuffled.sort().join(""), "abcdefgh");
  assert.throws(() => random.int(2, 1), /from 2 to 1/);
  assert.throws(() => random.pick([]), /empty list/);
});

test("colours come as numbers, hex or names", () => {
  assert.deepEqual([0xffd700, "#FFD700", "Gold", "#f00"].map(toRgb), [0xffd700, 0xffd700, 0xffd700, 0xff0000]);
  assert.deepEqual([rgb(300, -5, 127.5), mix("black", "white", 0.5)], [0xff0080, 0x808080]);
  for (const wrong of ["constructor", "#12", -1, 0.5, undefined]) assert.throws(() => toRgb(wrong), /as a colour/);
});
