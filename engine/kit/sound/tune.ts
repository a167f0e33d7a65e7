import { checkRange, type Sound, type Tone, toneOf } from "./sound.ts";
import { pitchRatio } from "./synth.ts";

/** How a track's notes sound. */
type Instrument = Partial<Omit<Tone, "pitch" | "duration">>;

/** A line of notes, alone or with an instrument of its own. */
export type Track = string | ({ notes: string } & Instrument);

/** A tune's speed, and the instrument of the tracks that name none. */
export interface TuneOptions extends Instrument {
  /** Beats a minute. Default 120. */
  tempo?: number;
  /** Default 2, which makes each step an eighth note. */
  stepsPerBeat?: number;
}

const ACTION = "make a tune";
const SEMITONES_FROM_A: Readonly<Record<string, number>> = { c: -9, d: -7, e: -5, f: -4, g: -2, a: 0, b: 2 };
const DRUMS: Readonly<Record<string, Partial<Tone>>> = {
  o: { wave: "sine", pitch: 170, slide: -24, duration: 0.13, fade: 0.6 },
  x: { wave: "noise", pitch: 900, slide: 0, duration: 0.11, fade: 1 },
  "'": { wave: "noise", pitch: 4000, slide: 0, duration: 0.025, fade: 1 },
};

/**
 * A tune, from one track or several that play together. Shorter tracks repeat to fill the longest.
 *
 * Each word is one step: a note (`C4`, `F#3`, `Bb`; the octave carries on from the last note), a chord (`C+E+G`),
 * `-` to hold, `.` to rest, or a drum (`o` kick, `x` snare, `'` hi-hat). Bar lines (`|`) are ignored.
 *
 * ```ts
 * import { tune } from "glyphcade/kit";
 *
 * const theme = tune(["C5 E G - | A G E .", { notes: "C3 . G2 .", wave: "triangle" }, "o ' x '"], { tempo: 140 });
 * ```
 */
export function tune(tracks: Track | readonly Track[], options: TuneOptions = {}): Sound {
  const { tempo = 120, stepsPerBeat = 2, ...shared } = options;
  checkRange(ACTION, "tempo", tempo, [10, 1000]);
  checkRange(ACTION, "stepsPerBeat", stepsPerBeat, [0.25, 16]);
  const stepSeconds = 60 / tempo / stepsPerBeat;
  const lines = ([tracks].flat() as Track[]).map((track) => {
    const { notes, ...own } = typeof track === "string" ? { notes: track } : { ...track };
    const words = typeof notes === "string" ? notes.match(/[^\s|]+/g) : null;
    if (!words)
      throw new TypeError(`Cannot ${ACTION}: found ${JSON.stringify(track)}, expected notes such as "C4 E G"`);
    return { words, instrument: toneOf(ACTION, { volume: 0.25, fade: 0.4, ...shared, ...own }) };
  });
  if (lines.length === 0) throw new TypeError(`Cannot ${ACTION}: found no tracks, expected at least one`);

  const length = Math.max(...lines.map(({ words }) => words.length));
  const score = lines.flatMap(({ words, instrument }, index) =>
    readTrack(words, length, instrument, stepSeconds, index + 1),
  );
  return { duration: length * stepSeconds, source: score.sort((a, b) => a.start - b.start) };
}

function readTrack(words: string[], length: number, instrument: Tone, stepSeconds: number, track: number) {
  const score: { start: number; tone: Tone }[] = [];
  let ringing: Tone[] = [];
  let octave = 4;
  for (let step = 0; step < length; step++) {
    const word = words[step % words.length];
    if (step % words.length === 0) octave = 4;
    if (word === "-") {
      for (const tone of ringing) tone.duration += stepSeconds;
      continue;
    }
    ringing = [];
    for (const name of word === "." ? [] : word.split("+")) {
      const [, letter, accidental, digit] = /^([a-gA-G])([#b]?)([0-8]?)$/.exec(name) ?? [];
      const tone = { ...instrument, duration: stepSeconds };
      if (letter) {
        octave = digit ? Number(digit) : octave;
        const sharpened = SEMITONES_FROM_A[letter.toLowerCase()] + +(accidental === "#") - +(accidental === "b");
        tone.pitch = 440 * pitchRatio(sharpened + 12 * (octave - 4));
        ringing.push(tone);
      } else if (Object.hasOwn(DRUMS, name)) Object.assign(tone, DRUMS[name]);
      else {
        throw new SyntaxError(
          `Cannot ${ACTION}: found ${JSON.stringify(word)} at step ${step + 1} of track ${track}, expected a note ` +
            `such as C4, F#3 or Bb, "-" to hold, "." to rest, or a drum (o x '), with spaces between`,
        );
      }
      score.push({ start: step * stepSeconds, tone });
    }
  }
  return score;
}
