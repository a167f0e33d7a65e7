/** A write that waited this long found the system's buffer full. */
const BLOCKED_MS = 8;
/** How long writes must keep blocking for their rate to count as the link's. */
const MEASURE_MS = 400;
/** About what a pseudo-terminal holds before a write blocks. */
const BUFFER_BYTES = 20_000;
/** On a link of more bytes a millisecond than this, a full buffer is no delay worth avoiding. */
const FAST_RATE = 400;
/** The share of the measured rate that is used. The rest covers the error of the measurement. */
const HEADROOM = 0.8;
/** How long a rate is trusted at first, and at most. Only filling the buffer again can show that it has risen. */
const FIRST_TRUST_MS = 15_000;
const LONGEST_TRUST_MS = 120_000;
const LONGEST_REST_MS = 1000;

/**
 * Learns a slow link's rate from writes that block, and spaces frames out so that the system's buffer stays empty.
 * From the end of one blocked write to the end of another the buffer goes from full to full, so what it took in
 * between is what the link carried.
 */
export class WritePace {
  /** When the link will have carried all that was sent. */
  readyAt = -Infinity;
  /** Bytes a millisecond. */
  #rate = Infinity;
  #trustMs = FIRST_TRUST_MS;
  #trustedUntil = -Infinity;
  #sample: { start: number; lastBlocked: number; waitedMs: number; bytes: number } | undefined;

  /** Notes bytes that are about to be written. */
  sent(bytes: number, now: number): void {
    if (this.#sample) this.#sample.bytes += bytes;
    if (now >= this.#trustedUntil) this.#rate = Infinity;
    else this.readyAt = Math.max(this.readyAt, now) + Math.min(bytes / this.#rate, LONGEST_REST_MS);
  }

  /** Notes that the system has taken all of them, and says whether that meant waiting for the link. */
  written(now: number, waitedMs: number): boolean {
    if (waitedMs < BLOCKED_MS) return false;
    const sample = this.#sample;
    if (!sample || now - waitedMs - sample.lastBlocked > MEASURE_MS) {
      this.#sample = { start: now, lastBlocked: now, waitedMs: 0, bytes: 0 };
      this.#trustedUntil = this.readyAt = -Infinity;
      return true;
    }
    sample.lastBlocked = now;
    sample.waitedMs += waitedMs;
    const elapsed = now - sample.start;
    if (elapsed < MEASURE_MS) return true;

    this.#sample = undefined;
    const rate = sample.bytes / elapsed;
    // A few stray pauses are not a slow link, and neither is one long stall.
    if (rate > FAST_RATE || sample.waitedMs < elapsed / 4 || waitedMs > 2 * LONGEST_REST_MS) return true;
    this.#rate = rate * HEADROOM;
    this.readyAt = now + Math.min(BUFFER_BYTES / rate, LONGEST_REST_MS);
    this.#trustedUntil = now + this.#trustMs;
    this.#trustMs = Math.min(this.#trustMs * 2, LONGEST_TRUST_MS);
    return true;
  }
}
