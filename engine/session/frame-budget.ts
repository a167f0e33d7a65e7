import { Receipts } from "./receipts.ts";
import { WritePace } from "./write-pace.ts";

/** The steps by which colour is given up for bytes: the largest error allowed in a channel. */
const TOLERANCES = [0, 4, 8, 16] as const;
const RAISE_EVERY_MS = 100;
const LOWER_EVERY_MS = 1000;

/** Decides when the link can take another frame, and how exact that frame can afford to be. */
export class FrameBudget {
  readonly #pace = new WritePace();
  readonly #receipts = new Receipts();
  /** A local terminal that keeps up is never asked for receipts. */
  #wantsReceipts: boolean;
  #level = 0;
  #raisedAt = -Infinity;
  #calmSince = 0;

  constructor(isRemote: boolean) {
    this.#wantsReceipts = isRemote;
  }

  /** When the next frame may go. */
  get readyAt(): number {
    return (this.#receipts.areGiven ? this.#receipts : this.#pace).readyAt;
  }

  /** The tolerance for the next frame. */
  get tolerance(): number {
    return TOLERANCES[this.#level];
  }

  /** Notes a frame, which may be empty, and gives any query to send after it. */
  sent(bytes: number, now: number): string {
    if (this.#level > 0 && now - this.#calmSince >= LOWER_EVERY_MS) {
      this.#level = Math.max(0, this.#level - Math.floor((now - this.#calmSince) / LOWER_EVERY_MS));
      this.#calmSince = now;
    }
    if (bytes === 0) return "";
    this.#pace.sent(bytes, now);
    return this.#wantsReceipts ? this.#receipts.sent(bytes, now) : "";
  }

  /** Notes that the system has taken all that was sent, after refusing some of it for `waitedMs`. */
  written(now: number, waitedMs: number): void {
    if (!this.#pace.written(now, waitedMs)) return;
    this.#wantsReceipts = true;
    this.fellBehind(now);
  }

  /** Notes the terminal's receipt for a frame. */
  received(now: number): void {
    if (this.#receipts.received(now)) this.fellBehind(now);
  }

  /** Notes how long a reply took with no frame ahead of it. */
  measured(roundTripMs: number): void {
    this.#receipts.measured(roundTripMs);
  }

  /** Notes a sign that the link is short of room. */
  fellBehind(now: number): void {
    this.#calmSince = now;
    if (now - this.#raisedAt < RAISE_EVERY_MS) return;
    this.#level = Math.min(this.#level + 1, TOLERANCES.length - 1);
    this.#raisedAt = now;
  }

  /** Forgets frames on their way, after the terminal has been someone else's. */
  restart(): void {
    this.#receipts.forget();
  }
}
