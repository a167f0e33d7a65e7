import type { Display } from "../game/display.ts";
import { joinBytes } from "./bytes.ts";
import { FrameBudget } from "./frame-budget.ts";
import type { Presenter } from "./presenter.ts";
import type { Picture } from "./view.ts";

/** A picture that has sent nothing for this long is at rest. */
const REST_MS = 150;

/** Sends pictures within the link's budget, and makes a picture that has come to rest exact again. */
export class FrameSender {
  readonly budget: FrameBudget;
  /** Whether the host last said that it cannot write. It will call again when it can. */
  isBlocked = false;
  readonly #presenter: Presenter;
  readonly #isAdaptive: boolean;
  #changedAt = -Infinity;

  constructor(presenter: Presenter, isRemote: boolean, isAdaptive: boolean) {
    this.budget = new FrameBudget(isRemote);
    this.#presenter = presenter;
    this.#isAdaptive = isAdaptive;
  }

  /** When the next frame may go. */
  get readyAt(): number {
    return this.#isAdaptive ? this.budget.readyAt : -Infinity;
  }

  /** When an approximate picture should be sent again, exactly. */
  get repairAt(): number {
    return this.#presenter.exact ? Infinity : this.#changedAt + REST_MS;
  }

  /** Whether anything may be sent now. */
  admits(now: number, writable: boolean): boolean {
    this.isBlocked = !writable;
    return writable && now >= this.readyAt;
  }

  /** The bytes for a picture. */
  send(picture: Picture, terminal: Display, now: number): Uint8Array {
    if (!this.#isAdaptive) return this.#presenter.encode(picture, terminal, 0);
    let bytes = this.#presenter.encode(picture, terminal, this.budget.toleranceAt(now));
    if (bytes.length > 0) this.#changedAt = now;
    else if (now >= this.repairAt) {
      bytes = this.#presenter.encode(picture, terminal, 0);
      this.#changedAt = now;
    }
    return joinBytes(bytes, this.budget.sent(bytes.length, now));
  }
}
