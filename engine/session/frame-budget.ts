import { Receipts } from "./receipts.ts";
import { WritePace } from "./write-pace.ts";

/** The steps by which colour is given up for bytes: the largest error allowed in a channel. */
const TOLERANCES = [0, 4, 8, 16] as const;
const RAISE_EVERY_MS = 100;
const LOWER_EVERY_MS = 1000;
/** How long after falling behind every frame still needs a receipt. Over a network they always do. */
const WATCHFUL_MS = 10_000;

/** Decides when the link can take another frame, and how exact that frame can afford to be. */
export class FrameBudget {
  readonly #pace = new WritePace();
  readonly #receipts = new Receipts();
  readonly #isRemote: boolean;
  #behindAt = -Infinity;
  #isWatchful = false;
  #level = 0;
  #raisedAt = -Infinity;

  constructor(isRemote: boolean) {
    this.#isRemote = isRemote;
  }

  /** When the next frame may go. */
  get readyAt(): number {
    if (!this.#receipts.areGiven) return this.#pace.readyAt;
    return this.#isWatchful ? this.#receipts.readyAt : -Infinity;
  }

  /** The tolerance for a frame at this time. */
  toleranceAt(now: number): number {
    return TOLERANCES[this.#levelAt(now)];
  }

  /** Notes a frame, which may be empty, and gives any query to send after it. */
  sent(bytes: number, now: number): string {
    if (bytes === 0) return "";
    this.#pace.sent(bytes, now);
    if (this.#receipts.isOverdue(now)) this.fellBehind(now);
    this.#isWatchful = this.#isRemote || now - this.#behindAt < WATCHFUL_MS;
    return this.#receipts.sent(bytes, now, this.#isWatchful);
  }

  /** Notes that the system has taken all that was sent, after refusing some of it for `waitedMs`. */
  written(now: number, waitedMs: number): void {
    if (this.#pace.written(now, waitedMs)) this.fellBehind(now);
  }

  /** Notes the terminal's receipt for a frame. */
  received(now: number): void {
    if (this.#receipts.received(now)) this.fellBehind(now);
  }

  /** Notes how long a reply took with no frame ahead of it. */
  measured(roundTripMs: number): void {
    this.#receipts.measured(roundTripMs);
  }

  /** Notes time in which the game was too busy to read, which is not the link's fault. */
  excuse(ms: number): void {
    this.#receipts.excuse(ms);
  }

  /** Notes a sign that the link is short of room. */
  fellBehind(now: number): void {
    const rises = now - this.#raisedAt >= RAISE_EVERY_MS;
    this.#level = Math.min(this.#levelAt(now) + Number(rises), TOLERANCES.length - 1);
    this.#behindAt = now;
    if (rises) this.#raisedAt = now;
  }

  /** Forgets frames on their way, after the terminal has been someone else's. */
  restart(): void {
    this.#receipts.forget();
  }

  #levelAt(now: number): number {
    return Math.max(0, this.#level - Math.floor((now - this.#behindAt) / LOWER_EVERY_MS));
  }
}
