/** A status report (DSR). Its reply, `CSI 0 n`, says that all that came before it has reached the terminal. */
const RECEIPT_QUERY = "\x1b[5n";
/** Fewer bytes than this delay nothing, and so need no receipt. */
const LEAST_BYTES = 256;
/** While the link keeps up, a receipt is only a spot check: a reply on its way is litter if the game is killed. */
const SPOT_CHECK_BYTES = 8192;
const SPOT_CHECK_MS = 500;
/** How long a frame may wait in buffers, over and above the link's own delay. */
const QUEUE_MS = 40;
/** A receipt this late was lost, or the link is down. Either way one more frame does no harm. */
const LOST_MS = 3000;

/**
 * Keeps few enough bytes on their way to the terminal. A network's buffers take megabytes before any write blocks, so
 * only the terminal itself can say how far behind it is.
 */
export class Receipts {
  /** Whether this terminal has ever given one. */
  areGiven = false;
  readonly #awaited: { askedAt: number; at: number; total: number; inFlight: number }[] = [];
  #sentBytes = 0;
  #askedBytes = 0;
  #askedAt = -Infinity;
  #arrivedBytes = 0;
  #lastFrameBytes = 0;
  #leastRoundTripMs = Infinity;
  #windowBytes = 0;

  /** When a frame like the last may go, unless a receipt comes sooner. */
  get readyAt(): number {
    const [oldest] = this.#awaited;
    if (!this.areGiven || !oldest) return -Infinity;
    const fits = this.#sentBytes - this.#arrivedBytes + this.#lastFrameBytes <= this.#windowBytes;
    return fits ? -Infinity : oldest.at + LOST_MS;
  }

  /** Whether a receipt is still out that should have come by now. */
  isOverdue(now: number): boolean {
    return this.areGiven && now - this.#awaited[0]?.at > this.#leastRoundTripMs + QUEUE_MS;
  }

  /** Notes a frame, and gives the query to send after it, if one is due. */
  sent(bytes: number, now: number, isWatchful: boolean): string {
    if (this.areGiven && now >= this.#awaited[0]?.at + LOST_MS) this.forget();
    this.#sentBytes += bytes;
    this.#lastFrameBytes = bytes;
    const unasked = this.#sentBytes - this.#askedBytes;
    const isSpotCheck = unasked >= SPOT_CHECK_BYTES && now - this.#askedAt >= SPOT_CHECK_MS;
    const isDue = isWatchful ? unasked >= LEAST_BYTES : isSpotCheck;
    // A terminal that has never given one is asked only once.
    if (!isDue || (!this.areGiven && this.#awaited.length > 0)) return "";
    this.#askedAt = now;
    this.#askedBytes = this.#sentBytes;
    this.#awaited.push({
      askedAt: now,
      at: now,
      total: this.#sentBytes,
      inFlight: this.#sentBytes - this.#arrivedBytes,
    });
    return RECEIPT_QUERY;
  }

  /** Notes time in which the game was too busy to read, which is not the link's fault. */
  excuse(ms: number): void {
    for (const receipt of this.#awaited) receipt.at += ms;
  }

  /** Notes how long a reply took with no frame ahead of it. */
  measured(roundTripMs: number): void {
    this.#leastRoundTripMs = Math.min(this.#leastRoundTripMs, roundTripMs);
  }

  /** Notes a receipt, and says whether its frame was held up on the way. */
  received(now: number): boolean {
    const receipt = this.#awaited.shift();
    if (!receipt) return false;
    const roundTripMs = Math.max(1, now - receipt.at);
    this.areGiven = true;
    this.#arrivedBytes = receipt.total;
    this.measured(now - receipt.askedAt);
    // The link carried `inFlight` bytes in that round trip. The window is what it carries in an acceptable one.
    const acceptableMs = this.#leastRoundTripMs + QUEUE_MS;
    this.#windowBytes = (receipt.inFlight * acceptableMs) / roundTripMs + LEAST_BYTES;
    return roundTripMs > acceptableMs - QUEUE_MS / 2;
  }

  /** Stops waiting for the receipts that are out. */
  forget(): void {
    this.#awaited.length = 0;
    this.#arrivedBytes = this.#askedBytes = this.#sentBytes;
  }
}
