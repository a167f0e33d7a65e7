import assert from "node:assert/strict";
import { test } from "node:test";
import { isMuted, playMusic, playSound, setMuted, stopMusic } from "../../engine/kit/sound/play.ts";
import { sound } from "../../engine/kit/sound/sound.ts";
import { tune } from "../../engine/kit/sound/tune.ts";
import { simulate } from "../support/simulate.ts";
import { between, listen, peak, pitchOf, render } from "./support.ts";

const PRESETS = "blip select coin jump step hit hurt laser explosion powerup win lose".split(" ");
const steady = (changes) => sound({ wave: "sine", duration: 1, fade: 0, ...changes });

function assertNear(found, expected, share = 0.01) {
  assert.ok(Math.abs(found - expected) <= expected * share, `found ${found}, expected about ${expected}`);
}

test("each wave has its pitch and volume, and is centred on zero", () => {
  for (const wave of ["square", "pulse", "triangle", "saw", "sine"]) {
    const samples = between(render(steady({ wave, pitch: 300, volume: 0.4 })), 0.1, 0.9);
    assertNear(pitchOf(samples), 300);
    assertNear(peak(samples), 0.4, 0.03);
    assert.ok(Math.abs(samples.reduce((sum, sample) => sum + sample) / samples.length) < 0.002, wave);
  }
});

test("slide, steps, vibrato and speed move the pitch", () => {
  assertNear(pitchOf(between(render(steady({ slide: 24 })), 0.48, 0.52)), 880);
  assertNear(pitchOf(between(render(steady({ steps: [0, -12] })), 0.55, 0.95)), 220);
  assertNear(pitchOf(between(render(steady({ pitch: 1000, vibrato: 12 })), 0.031, 0.041)), 2000, 0.03);
  const fast = render(steady(), { speed: 2, volume: 0.5 });
  assertNear(pitchOf(between(fast, 0, 0.5)), 880);
  assertNear(peak(fast), 0.25);
  assert.equal(peak(between(fast, 0.5, 1)), 0);
});

test("attack and fade shape the volume", () => {
  const samples = render(steady({ attack: 0.2, fade: 0.4 }));
  for (const [at, level] of [
    [0.1, 0.25],
    [0.4, 0.5],
    [0.8, 0.25],
  ]) {
    assertNear(peak(between(samples, at - 0.002, at + 0.002)), level, 0.03);
  }
});

test("every preset is audible, starts and ends without a click, and does not depend on the block size", () => {
  for (const name of PRESETS) {
    const effect = sound(name);
    const samples = render(effect);
    assert.ok(peak(samples) > 0.15 && peak(samples) < 1, name);
    assert.ok(peak(samples.subarray(0, 2)) < 0.02, name);
    assert.ok(peak(between(samples, effect.duration - 0.0002, effect.duration + 0.1)) < 0.02, name);
    assert.deepEqual(render(effect, {}, 97), samples, name);
  }
});

test("a tune plays its notes, holds and rests in time", () => {
  const melody = tune("A4 - . c#5 | Bb\r\n bb3", { tempo: 120, wave: "sine" });
  const samples = render(melody);
  const step = (index) => between(samples, index * 0.25, (index + 1) * 0.25);
  assert.equal(melody.duration, 1.5);
  for (const [index, hertz] of [
    [0, 440],
    [1, 440],
    [3, 554.4],
    [4, 932.3],
    [5, 233.1],
  ])
    assertNear(pitchOf(step(index)), hertz);
  assert.equal(peak(step(2)), 0);
  assertNear(peak(between(samples, 0.247, 0.253)), 0.25, 0.03);
  assert.deepEqual(render(melody, {}, 1013), samples);
});

test("tracks and chords sound together, and a short track repeats", () => {
  const together = render(tune(["C E G C5", { notes: "o x+'", volume: 0.2 }]));
  const parts = [tune("C E G C5"), tune("o x o x", { volume: 0.2 }), tune(". ' . '", { volume: 0.2 })].map((each) =>
    render(each),
  );
  assert.ok(parts.every((part) => peak(part) > 0.1));
  assert.ok(peak(together.map((sample, at) => sample - parts[0][at] - parts[1][at] - parts[2][at])) < 1e-6);
});

test("music loops with no gap, and is not restarted by asking again", () => {
  const { g, hear, isDry } = listen();
  const theme = tune("C E G", { tempo: 170 });
  playMusic(g, theme);
  const first = hear(theme.duration);
  playMusic(g, theme);
  const start = hear(0.1);
  playMusic(g, theme);
  assert.deepEqual(Float32Array.from([...start, ...hear(theme.duration - 0.1)]), first);
  stopMusic(g);
  assert.deepEqual([peak(hear(0.1)), isDry()], [0, true]);
});

test("muting drops effects and pauses music", () => {
  const { g, hear, isDry } = listen();
  playMusic(g, steady({ pitch: 200 }));
  playSound(g, steady({ pitch: 3000 }));
  setMuted(g, true);
  playSound(g, steady({ pitch: 5000 }));
  assert.deepEqual([peak(hear(0.1)), isDry(), isMuted(g)], [0, true, true]);
  setMuted(g, false);
  assertNear(pitchOf(hear(0.2)), 200);
});

test("a crowd of sounds neither clips nor piles up", () => {
  const { g, hear, isDry } = listen();
  const effect = steady({ duration: 0.2 });
  for (let count = 0; count < 100; count++) playSound(g, effect);
  assertNear(peak(hear(0.3)), 0.5);
  playSound(g, steady({ duration: 60 }));
  for (let count = 0; count < 1000; count++) playSound(g, effect, { speed: 1 + count / 1000, volume: 5 });
  const loudest = peak(hear(0.3));
  assert.ok(loudest > 0.9 && loudest < 1 && isDry());
});

test("sound leaves the random stream alone, and two games do not hear each other", () => {
  const { g, hear } = listen();
  const other = listen();
  playSound(g, sound("explosion"));
  playSound(other.g, steady({ volume: 0 }));
  assert.deepEqual([peak(other.hear(0.1)), peak(hear(0.1)) > 0], [0, true]);
  assert.equal(g.random.float(), simulate({}).game.random.float());
});

test("mistakes get clear errors", () => {
  const { g } = listen();
  assert.throws(() => sound("coins"), /found the preset "coins", expected one of blip, select, coin/);
  assert.throws(() => sound({ frequency: 3 }), /found the parameter "frequency", expected one of wave, pitch/);
  assert.throws(() => sound({ wave: "sawtooth" }), /found the wave "sawtooth"/);
  assert.throws(() => sound({ pitch: NaN }), /found pitch NaN, expected a number from 1 to 20000/);
  assert.throws(() => sound({ steps: [] }), /expected a list of semitones/);
  assert.throws(() => tune(["C", "C H4"]), /found "H4" at step 2 of track 2/);
  assert.throws(() => tune(" | "), /expected notes such as/);
  assert.throws(() => tune("C", { tempo: 0 }), /found tempo 0/);
  assert.throws(() => playSound(g, "coin"), /found "coin", expected the result of sound\(\)/);
  assert.throws(() => playMusic(g, Promise.resolve()), /needs await/);
  assert.throws(() => playSound(g, sound("coin"), { volume: NaN }), /found volume NaN/);
});
