import type { InputEvent, MouseEvent } from "../core/input-event.ts";
import { keyId, MOUSE_NAMES } from "./key-names.ts";

const MAX_PER_TICK = 256;
/** Past these, new events are dropped, except releases of presses that got in. */
const MAX_EVENTS = 4096;
const MAX_PASTED_CHARACTERS = 16 * 1024 * 1024;
/** Past this many waiting events, a mouse movement replaces the one before it. */
const MERGE_MOVES_AFTER = 64;
const NONE: readonly InputEvent[] = Object.freeze([]);

/** Events on their way to ticks, in order. */
export class EventQueue {
  readonly #events: InputEvent[] = [];
  readonly #awaitingRelease = new Set<string>();
  #pastedCharacters = 0;

  /** How many events are waiting. */
  get length(): number {
    return this.#events.length;
  }

  /** Adds an event, unless a flood has filled the queue. */
  push(event: InputEvent): void {
    const events = this.#events;
    const released = buttonOf(event, "release");
    const isOwed = released !== undefined && this.#awaitingRelease.delete(released);
    if (events.length > MERGE_MOVES_AFTER && isMove(event) && isMove(events[events.length - 1])) events.pop();
    if (events.length >= MAX_EVENTS && !isOwed) return;
    if (event.type === "paste") {
      if (this.#pastedCharacters >= MAX_PASTED_CHARACTERS) return;
      this.#pastedCharacters += event.text.length;
    }
    const pressed = buttonOf(event, "press");
    if (pressed !== undefined) this.#awaitingRelease.add(pressed);
    events.push(event);
  }

  /**
   * One tick's events. It stops before a second press of any key, which the tick could not tell from the first, and
   * before the mouse leaves a click, so that the tick finds it where the click was.
   */
  take(): readonly InputEvent[] {
    if (this.#events.length === 0) return NONE;
    const seen = new Set<string>();
    let click: MouseEvent | undefined;
    let count = 0;
    for (const event of this.#events) {
      const pressed = buttonOf(event, "press");
      if (count === MAX_PER_TICK || (pressed !== undefined && seen.has(pressed))) break;
      if (event.type === "mouse") {
        if (click && !isSamePlace(click, event)) break;
        if (pressed !== undefined) click = event;
      }
      if (pressed !== undefined) seen.add(pressed);
      if (event.type === "paste") this.#pastedCharacters -= event.text.length;
      count++;
    }
    return this.#events.splice(0, count);
  }
}

/** The key or mouse button to which an event does this action, if it does. */
function buttonOf(event: InputEvent, action: "press" | "release"): string | undefined {
  if (!("action" in event) || event.action !== action) return undefined;
  return event.type === "key" ? keyId(event) : MOUSE_NAMES[event.button];
}

function isMove(event: InputEvent): boolean {
  return event.type === "mouse" && event.action === "move";
}

function isSamePlace(a: MouseEvent, b: MouseEvent): boolean {
  return a.col === b.col && a.row === b.row && a.x === b.x && a.y === b.y;
}
