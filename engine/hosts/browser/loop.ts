/** A wish for sooner than this waits for the display's next frame. */
const FRAME_MS = 20;
/** When frames come slower than this, as in a covered window, a timer keeps the game's time. */
const STARVED_MS = 50;
/** An idle game is looked at this often, for what it cannot announce, such as `g.wake()` from a timer of its own. */
const IDLE_MS = 250;

/** Calls a function in step with the display, when it is next wanted. */
export class Loop {
  readonly #advance: (now: number, canDraw: boolean) => void;
  #frame = 0;
  #timer = 0;

  constructor(advance: (now: number, canDraw: boolean) => void) {
    this.#advance = advance;
  }

  /** Asks for a call at a time, in place of any other. */
  wakeAt(time: number): void {
    const delay = time - performance.now();
    if (delay <= FRAME_MS) this.#awaitFrame();
    else if (!this.#frame) {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#awaitFrame(), Math.min(delay - FRAME_MS, IDLE_MS));
    }
  }

  /** Cancels the next call. */
  stop(): void {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
  }

  #awaitFrame(): void {
    if (this.#frame) return;
    this.#watch();
    this.#frame = requestAnimationFrame((now) => {
      this.stop();
      this.#advance(now, true);
    });
  }

  #watch(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#watch();
      this.#advance(performance.now(), false);
    }, STARVED_MS);
  }
}
