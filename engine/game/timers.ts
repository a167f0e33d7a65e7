/** A call that is waiting for its time. */
export interface Timer {
  /** Stops it from happening. */
  cancel(): void;
}

/** Keeps a product such as 0.1 × 60 from falling a rounding error past a whole tick. */
const SLACK = 1e-9;

/** One scene's clock. It counts ticks, so it stands still while the scene is paused and is the same in a replay. */
export class Timers {
  readonly #tickRate: number;
  readonly #byTick = new Map<number, Set<{ callback: () => void }>>();
  #tick = 0;

  constructor(tickRate: number) {
    this.#tickRate = tickRate;
  }

  get isWaiting(): boolean {
    return this.#byTick.size > 0;
  }

  every(seconds: number): boolean {
    if (!(seconds > 0)) throw new RangeError(`Cannot repeat every ${seconds} seconds: expected more than 0`);
    const period = seconds * this.#tickRate;
    return this.#tick > 0 && Math.floor(this.#tick / period + SLACK) > Math.floor((this.#tick - 1) / period + SLACK);
  }

  after(seconds: number, callback: () => void): Timer {
    if (typeof seconds !== "number" || Number.isNaN(seconds) || typeof callback !== "function") {
      throw new TypeError(`Cannot call ${typeof callback} after ${seconds} seconds: expected a number and a function`);
    }
    const tick = this.#tick + Math.max(1, Math.ceil(seconds * this.#tickRate - SLACK));
    const waiting = this.#byTick.getOrInsertComputed(tick, () => new Set());
    const entry = { callback };
    waiting.add(entry);
    return {
      cancel: () => {
        if (waiting.delete(entry) && waiting.size === 0) this.#byTick.delete(tick);
      },
    };
  }

  /** Moves on one tick and makes the calls that are due, in the order that they were asked for. */
  advance(): void {
    const due = this.#byTick.get(++this.#tick);
    if (!due) return;
    this.#byTick.delete(this.#tick);
    for (const { callback } of due) callback();
  }
}
