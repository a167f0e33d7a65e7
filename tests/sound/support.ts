import { SAMPLE_RATE } from "../../engine/core/services.ts";
import { playSound } from "../../engine/kit/sound/play.ts";
import { simulate } from "../support/simulate.ts";

/** A game, and a way to hear its next seconds. */
export function listen() {
  const g = simulate({}).game;
  let source;
  g.host.speaker = {
    play: (next) => {
      source = next;
    },
  };
  const hear = (seconds, blockSize = 441) => {
    const samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
    for (let at = 0; source && at < samples.length; at += blockSize) {
      if (!source(samples.subarray(at, at + blockSize))) source = undefined;
    }
    return samples;
  };
  return { g, hear, isDry: () => source === undefined };
}

/** A sound's samples, with a little of the silence after it. */
export function render(sound, options, blockSize) {
  const { g, hear } = listen();
  playSound(g, sound, options);
  return hear(sound.duration + 0.1, blockSize);
}

/** The samples between two times. */
export const between = (samples, from, to) => samples.subarray(from * SAMPLE_RATE, to * SAMPLE_RATE);

export const peak = (samples) => samples.reduce((max, sample) => Math.max(max, Math.abs(sample)), 0);

/** The pitch in hertz, from the rising crossings of zero. */
export function pitchOf(samples) {
  const rises = [...samples.keys()].filter((at) => samples[at - 1] < 0 && samples[at] >= 0);
  return ((rises.length - 1) * SAMPLE_RATE) / (rises.at(-1) - rises[0]);
}
