import type { InputEvent } from "../../core/input-event.ts";
import type { Game } from "../../game/game.ts";

/** A widget's events. It gives one answer in a tick, so whatever was typed ahead of the answer waits for the next. */
export class Inbox {
  #waiting: readonly InputEvent[] = [];
  #dueTick = 0;

  /** Passes events to `handle` until that says true, and says whether it did. */
  read<State>(g: Game<State>, handle: (event: InputEvent) => boolean): boolean {
    const events = this.#dueTick === g.tick ? [...this.#waiting, ...g.input.events] : g.input.events;
    const last = events.findIndex(handle);
    if (last < 0) return false;
    this.#waiting = events.slice(last + 1);
    this.#dueTick = g.tick + 1;
    if (this.#waiting.length > 0) g.wake();
    return true;
  }
}
