import type { Recording } from "../../assets/wav.ts";
import { sin } from "../../core/math.ts";
import { SAMPLE_RATE } from "../../core/services.ts";
import type { Score, Sound, Tone, Wave } from "./sound.ts";

/** A sound in progress. It adds its next samples to a block, and returns how many it had: fewer once it ends. */
export type Voice = (block: Float32Array) => number;

/** Every start and end is ramped over this many samples, or it would click. */
const RAMP = 64;
/** Pitch is worked out once in this many samples. */
const PITCH_PERIOD = 32;
const VIBRATO_HZ = 7;
/** Noise takes a new value this many times in each cycle of its pitch. */
const NOISE_VALUES_A_CYCLE = 8;

/** The ratio between two pitches that are some semitones apart. */
export function pitchRatio(semitones: number): number {
  // Sound never reaches the simulation or the frame, so its last bit may differ between runtimes.
  return 2 ** (semitones / 12);
}

/** Starts a sound. `speed` changes its pitch and its pace together, as on a tape. */
export function voiceOf({ source, duration }: Sound, volume: number, speed: number): Voice {
  return "samples" in source ? recordingVoice(source, volume, speed) : scoreVoice(source, duration, volume, speed);
}

function recordingVoice({ samples, rate }: Recording, volume: number, speed: number): Voice {
  const stride = (speed * rate) / SAMPLE_RATE;
  const length = Math.ceil(samples.length / stride);
  const last = samples.length - 1;
  let done = 0;
  return (block) => {
    const count = Math.min(block.length, length - done);
    for (let i = 0; i < count; i++) {
      const place = (done + i) * stride;
      const index = Math.min(Math.floor(place), last);
      block[i] += volume * (samples[index] + (samples[Math.min(index + 1, last)] - samples[index]) * (place - index));
    }
    done += count;
    return count;
  };
}

function scoreVoice(score: Score, duration: number, volume: number, speed: number): Voice {
  const rate = SAMPLE_RATE / speed;
  const length = Math.round(duration * rate);
  let ringing: Voice[] = [];
  let next = 0;
  let done = 0;
  return (block) => {
    const count = Math.min(block.length, length - done);
    const part = block.subarray(0, count);
    ringing = ringing.filter((voice) => voice(part) === count);
    for (; next < score.length; next++) {
      const start = Math.round(score[next].start * rate);
      if (start >= done + count) break;
      const voice = toneVoice(score[next].tone, length - start, volume, rate);
      const rest = part.subarray(start - done);
      if (voice(rest) === rest.length) ringing.push(voice);
    }
    done += count;
    return count;
  };
}

function toneVoice(tone: Tone, maxLength: number, volume: number, rate: number): Voice {
  const { wave, steps } = tone;
  const length = Math.min(Math.round(tone.duration * rate), maxLength);
  const attack = Math.max(tone.attack * rate, RAMP);
  const fade = Math.max(tone.fade * length, RAMP);
  const gain = tone.volume * volume;
  const isNoise = wave === "noise";
  // Fields of an object stay unboxed where a closure's variables would not.
  const state = { done: 0, phase: 0, stride: 0, noise: 0x2545f491 };

  const strideAt = (at: number): number => {
    const waver = tone.vibrato * sin((2 * Math.PI * VIBRATO_HZ * at) / rate);
    const semitones = steps[Math.floor((steps.length * at) / length)] + (tone.slide * at) / length + waver;
    const stride = (tone.pitch * pitchRatio(semitones)) / rate;
    return isNoise ? Math.min(stride * NOISE_VALUES_A_CYCLE, 1) : Math.min(stride, 0.45);
  };

  return (block) => {
    let { done, phase, stride, noise } = state;
    const count = Math.min(block.length, length - done);
    for (let i = 0; i < count; i++, done++) {
      if (done % PITCH_PERIOD === 0) stride = strideAt(done);
      const level = Math.min(1, done / attack, (length - 1 - done) / fade);
      block[i] += gain * level * (isNoise ? noise / 0x80000000 : waveAt(wave, phase, stride));
      phase += stride;
      if (phase >= 1) {
        phase -= 1;
        noise = (Math.imul(noise, 1664525) + 1013904223) | 0;
      }
    }
    Object.assign(state, { done, phase, stride, noise });
    return count;
  };
}

/** A wave's height at a phase from 0 to 1. */
function waveAt(wave: Wave, phase: number, stride: number): number {
  if (wave === "sine") return sin(2 * Math.PI * phase);
  if (wave === "triangle") return 1 - 4 * Math.abs(phase - 0.5);
  if (wave === "saw") return saw(phase, stride);
  // The difference of two saws is a pulse that is centred on zero, whatever its width.
  const width = wave === "square" ? 0.5 : 0.25;
  const height = saw(phase, stride) - saw(phase < width ? phase + 1 - width : phase - width, stride);
  return height / (2 - 2 * width);
}

/** The drop is rounded over two samples (PolyBLEP). A sharp one would add whistles that are out of tune. */
function saw(phase: number, stride: number): number {
  const ramp = 2 * phase - 1;
  if (phase < stride) return ramp + (1 - phase / stride) ** 2;
  return phase > 1 - stride ? ramp - (1 - (1 - phase) / stride) ** 2 : ramp;
}
