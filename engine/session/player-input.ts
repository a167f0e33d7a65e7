import type { InputEvent, Reply } from "../core/input-event.ts";
import type { Actions } from "../input/actions.ts";
import { ESCAPE_TIMEOUT_MS, InputDecoder } from "../input/decoder.ts";
import { EventQueue } from "../input/event-queue.ts";
import { KeyHolds } from "../input/key-holds.ts";

/** Who sees what the terminal sends, before the game does. */
export interface InputListener {
  reply(reply: Reply, now: number): void;
  /** Gives the event for the game, or nothing to keep it from the game. */
  event(event: InputEvent): InputEvent | undefined;
}

/** The way from a terminal's bytes to each tick's events: the decoder, the key holds and the queue, on one clock. */
export class PlayerInput {
  readonly #listener: InputListener;
  readonly #decoder = new InputDecoder({ onReply: (reply) => this.#listener.reply(reply, this.#lastByteAt) });
  readonly #queue = new EventQueue();
  #holds = new KeyHolds({});
  #lastByteAt = 0;

  constructor(listener: InputListener) {
    this.#listener = listener;
  }

  /** Whether any event awaits a tick. */
  get isWaiting(): boolean {
    return this.#queue.length > 0;
  }

  /** When the passing of time alone will next make an event. */
  get nextAt(): number {
    return Math.min(this.#flushAt, this.#holds.nextAt);
  }

  get #flushAt(): number {
    return this.#decoder.pending ? this.#lastByteAt + ESCAPE_TIMEOUT_MS : Infinity;
  }

  /** Says whether the terminal reports releases. */
  setExact(exact: boolean): void {
    this.#holds.exact = exact;
  }

  /** Takes a game's actions, which say how its legacy holds behave. */
  setActions(actions: Actions | undefined): void {
    const { exact } = this.#holds;
    this.releaseAll();
    this.#holds = new KeyHolds(actions ?? {});
    this.#holds.exact = exact;
  }

  receive(bytes: Uint8Array, now: number): void {
    this.expire(now);
    this.#lastByteAt = now;
    this.#accept(this.#decoder.feed(bytes), now);
  }

  /** Makes the events that are due by now: a lone Escape, and the ends of legacy holds. */
  expire(now: number): void {
    if (now >= this.#flushAt) this.#accept(this.#decoder.flush(), now);
    if (now >= this.#holds.nextAt) this.#push(this.#holds.expire(now));
  }

  /** Ends every hold, for when the real releases will not be seen. */
  releaseAll(): void {
    this.#push(this.#holds.releaseAll());
  }

  /** One tick's events. */
  take(): readonly InputEvent[] {
    return this.#queue.take();
  }

  #accept(events: readonly InputEvent[], now: number): void {
    for (const decoded of events) {
      const event = this.#listener.event(decoded);
      if (event) this.#push(this.#holds.accept(event, now));
    }
  }

  #push(events: readonly InputEvent[]): void {
    for (const event of events) this.#queue.push(event);
  }
}
