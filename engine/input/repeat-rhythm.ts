import { clamp } from "../core/math.ts";

/** The range of delays before the first repeat that systems ship with, widened for jitter. */
const USUAL_DELAY = { min: 215, max: 720 };
/** The range of delays that can be learnt. */
const ANY_DELAY = { min: 100, max: 1200 };
/** How far a first repeat may stray from the delay that was learnt. */
const DELAY_SLACK_MS = 60;
/** A byte this close to when a repeat was due is more likely the keyboard's than a finger's. */
const PUNCTUAL_MS = 15;
/** The longest gap between repeats, until the real one is known. macOS leaves 83 to 100 ms. */
const SLOWEST_REPEAT_MS = 120;
/** With a tick to notice it, a hold ends within 200 ms of its last repeat. */
const LONGEST_SILENCE_MS = 170;
/** No finger taps twice in less time than this. */
const FASTEST_TAP_MS = 60;
/** Bytes closer than this were sent together, and say nothing about timing. */
const SAME_READ_MS = 4;
/** Short gaps in a row that prove a key to be repeating. */
const STEADY_RUN = 3;

/** What a press from a legacy terminal really is. A `"doubt"` is a first repeat if another follows, or else a tap. */
export type Stroke = "press" | "repeat" | "doubt";

/** Tells repeats from taps by their timing, and learns the keyboard's delay and interval. Only the newest key repeats. */
export class RepeatRhythm {
  #delay: number | undefined;
  #interval: number | undefined;
  #key = "";
  #at = 0;
  #stroke: Stroke = "press";
  /** The gap before the current run of short gaps, if it could be the delay. */
  #lead: number | undefined;
  /** How many short gaps there have been in a row, and their sum. */
  #run = 0;
  #runMs = 0;
  /** Whether that gap interrupted repeats, as a stalled link does. */
  #wasInterrupted = false;
  /** How many doubts about this key in a row turned out to be taps. */
  #slowTaps = 0;

  /** How long after a press its first repeat may still come. */
  get firstRepeatMs(): number {
    return this.#delay === undefined ? USUAL_DELAY.max : this.#delay + DELAY_SLACK_MS;
  }

  /** How long after a first repeat the second may still come. */
  get secondRepeatMs(): number {
    return this.#interval === undefined ? SLOWEST_REPEAT_MS : Math.min(this.#interval + 45, 150);
  }

  /** How long a silence ends a run of repeats. */
  get silenceMs(): number {
    return clamp(2 * (this.#interval ?? SLOWEST_REPEAT_MS) + 30, 100, LONGEST_SILENCE_MS);
  }

  /** How long to hold a doubt that no repeat follows. A punctual one probably ended a hold, and did not start one. */
  get lastDoubtMs(): number {
    const isPunctual = Math.abs((this.#lead ?? 0) - (this.#delay ?? Infinity)) <= PUNCTUAL_MS;
    return isPunctual ? LONGEST_SILENCE_MS : this.firstRepeatMs;
  }

  /** Says what a press of this key is, coming now. */
  classify(key: string, now: number): Stroke {
    const gap = key === this.#key ? now - this.#at : Infinity;
    if (gap > ANY_DELAY.max) this.#slowTaps = 0;
    this.#key = key;
    this.#at = now;
    const isShort = gap <= (this.#stroke === "repeat" ? this.silenceMs : this.secondRepeatMs);
    this.#stroke = isShort ? this.#afterShortGap(gap) : this.#afterLongGap(gap);
    return this.#stroke;
  }

  #afterShortGap(gap: number): Stroke {
    if (gap >= SAME_READ_MS || this.#stroke !== "press") {
      this.#run++;
      this.#runMs += gap;
    }
    const tooFastForTaps = gap >= SAME_READ_MS && gap < FASTEST_TAP_MS && (this.#lead !== undefined || this.#run > 1);
    const isSteady = this.#run >= STEADY_RUN;
    // Fast tapping is steady too, but it does not begin with a pause.
    const followsPause = isSteady && this.#lead !== undefined && this.#lead > 1.5 * (this.#runMs / this.#run);
    const resumes = this.#wasInterrupted && gap <= (this.#interval ?? 0) + PUNCTUAL_MS;
    if (this.#stroke === "press" && !tooFastForTaps && !followsPause && !resumes) return "press";
    if (followsPause && this.#runMs >= SAME_READ_MS * this.#run) {
      this.#delay = this.#lead;
      this.#interval = this.#runMs / this.#run;
    }
    this.#slowTaps = 0;
    return "repeat";
  }

  #afterLongGap(gap: number): Stroke {
    const previous = this.#stroke;
    if (previous === "doubt") this.#slowTaps++;
    this.#run = this.#runMs = 0;
    this.#wasInterrupted = previous === "repeat" && gap <= ANY_DELAY.max;
    // A pause among repeats is a stalled link or a new press, and not the delay.
    this.#lead = previous !== "repeat" && gap >= ANY_DELAY.min && gap <= ANY_DELAY.max ? gap : undefined;
    if (this.#lead === undefined || gap > this.firstRepeatMs) return "press";
    if (this.#delay !== undefined) return gap >= this.#delay - DELAY_SLACK_MS ? "doubt" : "press";
    // Someone who keeps tapping is believed, so that the taps are not kept waiting.
    return gap >= USUAL_DELAY.min && this.#slowTaps < 2 ? "doubt" : "press";
  }
}
