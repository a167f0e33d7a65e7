/** Figures for the last second or so of frames. Times are in milliseconds. */
export interface RecentFrames {
  perSecond: number;
  averageMs: number;
  leastMs: number;
  greatestMs: number;
  averageBytes: number;
}

const WINDOW_MS = 1000;

/** Counts frames, for the debug overlay and the line at exit. */
export class FrameStats {
  /** Frames drawn, and frames left out because the link was behind, since the start. */
  frames = 0;
  dropped = 0;
  readonly #recent: { at: number; ms: number; bytes: number }[] = [];

  /** Notes a frame. Older ones leave the window, so the figures start afresh after an idle spell. */
  add(at: number, ms: number, bytes: number): void {
    this.frames++;
    this.#recent.push({ at, ms, bytes });
    while (this.#recent[0].at <= at - WINDOW_MS) this.#recent.shift();
  }

  /** The figures as of `now`. */
  recent(now: number): RecentFrames {
    const frames = this.#recent.filter(({ at }) => at > now - WINDOW_MS);
    if (frames.length === 0) return { perSecond: 0, averageMs: 0, leastMs: 0, greatestMs: 0, averageBytes: 0 };
    const times = frames.map(({ ms }) => ms);
    return {
      perSecond: now > frames[0].at ? (frames.length * 1000) / (now - frames[0].at) : 0,
      averageMs: times.reduce((sum, ms) => sum + ms) / frames.length,
      leastMs: Math.min(...times),
      greatestMs: Math.max(...times),
      averageBytes: frames.reduce((sum, { bytes }) => sum + bytes, 0) / frames.length,
    };
  }
}
