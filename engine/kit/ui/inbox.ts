import type { InputEvent } from "../../core/input-event.ts";
import type { Game } from "../../game/game.ts";

/** A scene that meets a new widget in this many ticks in a row is making its widgets in a system. */
const MAX_STREAK = 20;

const newcomers = () => ({ tick: 0, streak: 0 });

/** A widget's events. It gives one answer in a tick, so whatever was typed ahead of the answer waits for the next. */
export class Inbox {
  #waiting: readonly InputEvent[] = [];
  #dueTick = 0;

  constructor(g: Game) {
    const last = g.local(newcomers);
    if (g.tick !== last.tick) last.streak = g.tick === last.tick + 1 ? last.streak + 1 : 0;
    last.tick = g.tick;
    if (last.streak < MAX_STREAK) return;
    throw new Error("Cannot use a menu or field that is made anew in every tick: define it once, outside any system");
  }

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
