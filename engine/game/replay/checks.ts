/** What the recorder, the parser and the playback agree on. */

/** The first field of every replay. */
export const REPLAY_FORMAT = "glyphcade-replay";
/** The version that is written. Every earlier one must stay readable. */
export const REPLAY_VERSION = 1;
/** The recorder writes at least once in this many ticks. */
export const TICKS_A_LINE = 60;
/** The characters of one tick's check. */
export const CHECK_LENGTH = 2;

/** A tick's fingerprint, cut short. A divergence lasts, so one that a check misses is caught by the next. */
export function checkOf(fingerprint: number): string {
  return ((fingerprint >>> 0) % 36 ** CHECK_LENGTH).toString(36).padStart(CHECK_LENGTH, "0");
}
