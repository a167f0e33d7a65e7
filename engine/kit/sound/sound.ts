/** Sounds are only descriptions. Samples are made as a speaker asks for them, so defining one costs nothing. */
import type { Recording } from "../../assets/wav.ts";

const WAVES = ["square", "pulse", "triangle", "saw", "sine", "noise"] as const;

/** The shape of a wave, which gives a sound its character. */
export type Wave = (typeof WAVES)[number];

/** One synthesised note. Times are in seconds. */
export interface Tone {
  /** Default `"square"`. */
  wave: Wave;
  /** In hertz. Default 440. For noise, higher is more of a hiss and lower more of a rumble. */
  pitch: number;
  /** How many semitones the pitch moves from start to end. Default 0. */
  slide: number;
  /** Semitones above the pitch, each taking an equal share of the time. Default `[0]`. */
  steps: readonly number[];
  /** How many semitones the pitch wavers by. Default 0. */
  vibrato: number;
  /** Default 0.2. */
  duration: number;
  /** The time to reach full volume. Default 0. */
  attack: number;
  /** The share of the duration, from 0 to 1, over which it dies away. Default 0.7. */
  fade: number;
  /** From 0 to 1. Default 0.5. */
  volume: number;
}

/** Tones in order of their start. */
export type Score = readonly { start: number; tone: Tone }[];

/** An effect, a tune or a recording, for `playSound` or `playMusic`. */
export interface Sound {
  /** In seconds. */
  readonly duration: number;
  readonly source: Score | Recording;
}

const PLAIN: Tone = {
  wave: "square",
  pitch: 440,
  slide: 0,
  steps: [0],
  vibrato: 0,
  duration: 0.2,
  attack: 0,
  fade: 0.7,
  volume: 0.5,
};

const RANGES = {
  pitch: [1, 20000],
  slide: [-96, 96],
  vibrato: [0, 24],
  duration: [0.001, 600],
  attack: [0, 600],
  fade: [0, 1],
  volume: [0, 1],
} as const;

const PRESETS = {
  blip: { pitch: 880, duration: 0.05, volume: 0.3 },
  select: { wave: "pulse", pitch: 660, steps: [0, 7], duration: 0.12, fade: 0.4, volume: 0.4 },
  coin: { pitch: 1047, steps: [0, 7, 7, 7, 7], duration: 0.3, volume: 0.35 },
  jump: { wave: "pulse", pitch: 220, slide: 17, duration: 0.18, fade: 0.5, volume: 0.4 },
  step: { wave: "noise", pitch: 180, duration: 0.04, fade: 1, volume: 0.25 },
  hit: { wave: "noise", pitch: 700, slide: -24, duration: 0.13, fade: 0.9, volume: 0.6 },
  hurt: { wave: "saw", pitch: 330, slide: -17, vibrato: 1, duration: 0.25, volume: 0.6 },
  laser: { wave: "saw", pitch: 1600, slide: -28, duration: 0.15, volume: 0.4 },
  explosion: { wave: "noise", pitch: 260, slide: -32, duration: 0.75, fade: 1, volume: 0.85 },
  powerup: { wave: "pulse", pitch: 392, steps: [0, 4, 7, 5, 9, 12, 16, 19], duration: 0.45, fade: 0.3, volume: 0.4 },
  win: { pitch: 523, steps: [0, 4, 7, 12, 7, 12, 12, 12], duration: 0.9, fade: 0.35, volume: 0.35 },
  lose: { wave: "triangle", pitch: 311, steps: [0, -1, -2, -5, -5], vibrato: 0.3, duration: 1, fade: 0.4, volume: 0.8 },
} satisfies Record<string, Partial<Tone>>;

/**
 * A sound effect, from a preset's name, from a few parameters, or from a preset with changes.
 *
 * ```ts
 * import { sound } from "glyphcade/kit";
 *
 * const coin = sound("coin");
 * const boom = sound("explosion", { duration: 2 });
 * const zap = sound({ wave: "saw", pitch: 900, slide: -24, duration: 0.15 });
 * ```
 */
export function sound(base: keyof typeof PRESETS | Partial<Tone>, changes: Partial<Tone> = {}): Sound {
  if (typeof base === "string") checkChoice("make a sound", "the preset", base, Object.keys(PRESETS));
  const tone = toneOf("make a sound", { ...(typeof base === "string" ? PRESETS[base] : base), ...changes });
  return { duration: tone.duration, source: [{ start: 0, tone }] };
}

/** Checks a tone's parameters and fills in the rest. */
export function toneOf(action: string, parameters: Partial<Tone>): Tone {
  for (const name of Object.keys(parameters)) checkChoice(action, "the parameter", name, Object.keys(PLAIN));
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const tone: Tone = { ...PLAIN, ...Object.fromEntries(given) };
  checkChoice(action, "the wave", tone.wave, WAVES);
  for (const [name, range] of Object.entries(RANGES)) checkRange(action, name, tone[name as keyof Tone], range);
  if (!Array.isArray(tone.steps) || tone.steps.length === 0) {
    throw new TypeError(`Cannot ${action}: found steps ${JSON.stringify(tone.steps)}, expected a list of semitones`);
  }
  for (const step of tone.steps) checkRange(action, "the step", step, RANGES.slide);
  return tone;
}

/** Throws unless a value is a number in a range. */
export function checkRange(action: string, name: string, value: unknown, [min, max]: readonly [number, number]): void {
  if (typeof value === "number" && value >= min && value <= max) return;
  const found = typeof value === "string" ? JSON.stringify(value) : value;
  throw new RangeError(`Cannot ${action}: found ${name} ${found}, expected a number from ${min} to ${max}`);
}

function checkChoice(action: string, name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new TypeError(
    `Cannot ${action}: found ${name} ${JSON.stringify(value)}, expected one of ${choices.join(", ")}`,
  );
}
