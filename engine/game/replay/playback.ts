import { memoryStorage, type Storage } from "../../core/services.ts";
import type { Opening, Step, Tape } from "../tape.ts";
import { CHECK_LENGTH, checkOf } from "./checks.ts";
import type { Replay } from "./format.ts";

/** Feeds a game a recorded run in place of the player's input, display and saves. */
export class Playback implements Tape {
  readonly lastTick: number;
  readonly #replay: Replay;
  readonly #isChecked: boolean;

  /** With `check: false` it plays on where the game has changed since the recording. */
  constructor(replay: Replay, { check = true } = {}) {
    this.lastTick = replay.ticks;
    this.#replay = replay;
    this.#isChecked = check;
  }

  open({ game, tickRate }: Opening): Opening {
    const replay = this.#replay;
    const named = (name: string): string => (name === "" ? "a game with no name" : JSON.stringify(name));
    if (game !== replay.game) this.#refuse(`it is a replay of ${named(replay.game)}, and this is ${named(game)}`);
    if (tickRate !== replay.tickRate) {
      this.#refuse(`it has ${replay.tickRate} ticks a second, and the game now has ${tickRate}`);
    }
    return replay;
  }

  storage(): Storage {
    return memoryStorage(new Map(this.#replay.saves));
  }

  beforeTick(tick: number, { display }: Step): Step {
    return { events: this.#replay.events.get(tick) ?? [], display: this.#replay.displays.get(tick) ?? display };
  }

  afterTick(tick: number, fingerprint: number): void {
    const recorded = this.#replay.checks.slice((tick - 1) * CHECK_LENGTH, tick * CHECK_LENGTH);
    if (!this.#isChecked || recorded === "" || recorded === checkOf(fingerprint)) return;
    this.#refuse(
      `it diverged at tick ${tick}. The game has changed since it was recorded, ` +
        "or depends on Math.random, the date, a variable outside its state or something that draw changes",
    );
  }

  #refuse(cause: string): never {
    throw new Error(`Cannot replay ${this.#replay.fileName}: ${cause}`);
  }
}
