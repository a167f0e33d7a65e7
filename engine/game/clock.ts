/** The most game time that is made up after a stall. More would fast-forward the player into a wall. */
const MAX_CATCH_UP_MS = 100;
/** Keeps a clock that is stepped by exactly one tick's length from falling a rounding error short. */
const SLACK_TICKS = 1e-4;

/** Says when fixed ticks are due. Deadlines are counted from one origin, so lateness never adds up. */
export class TickClock {
  readonly #tickMs: number;
  #origin: number;
  #ticks = 0;

  constructor(tickRate: number, now: number) {
    this.#tickMs = 1000 / tickRate;
    this.#origin = now;
  }

  /** The time of the next tick. */
  get nextAt(): number {
    return this.#origin + (this.#ticks + 1) * this.#tickMs;
  }

  /** How many ticks to run now. They are then counted as run. */
  due(now: number): number {
    const owed = Math.floor((now - this.#origin) / this.#tickMs + SLACK_TICKS) - this.#ticks;
    if (owed <= 0) return 0;
    this.#ticks += owed;
    return Math.min(owed, Math.max(1, Math.round(MAX_CATCH_UP_MS / this.#tickMs)));
  }

  /** Forgets the time that has passed, as after a pause: the next tick is one tick's length from now. */
  restart(now: number): void {
    this.#origin = now;
    this.#ticks = 0;
  }
}
