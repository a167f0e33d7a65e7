import type { InputEvent, KeyEvent, MouseButton, MouseEvent } from "../core/input-event.ts";
import type { Actions } from "./actions.ts";
import { lacksRelease } from "./key-events.ts";
import { keyId } from "./key-names.ts";
import { areOpposite, type KeyRole, keyRoles, sharePad } from "./key-roles.ts";
import { RepeatRhythm, type Stroke } from "./repeat-rhythm.ts";

/** How long a hold outlasts the press of another key, which silences its repeats for good: the length of a jump. */
const CARRY_MS = 1000;
/** Two direction keys that go down within this time are held together. */
const CHORD_MS = 50;
/** More keys than fingers: past this, the oldest is let go. */
const MAX_HELD = 16;
/** Keys that come in pairs under one name, so that two presses in a row are no sign of a lost release. */
const TWINS = ["Shift", "Control", "Alt", "Meta", "Hyper", "AltGraph"];

interface Hold {
  press: KeyEvent;
  role: KeyRole;
  since: number;
  /** When it ends, unless the terminal can be relied on to say. */
  until: number;
  /** What shows it to be more than a tap. */
  evidence: "none" | "repeats" | "chord";
}

/**
 * Makes sure that every press is followed by one release. Where the terminal reports none, it guesses them from the
 * timing of repeats. `now` is in milliseconds.
 */
export class KeyHolds {
  /** Whether the terminal has promised to report releases. */
  exact = false;
  /** Whether it has since been caught sending legacy keys, as a multiplexer in between does. */
  #brokePromise = false;
  readonly #roleOf: (event: KeyEvent) => KeyRole;
  readonly #rhythm = new RepeatRhythm();
  readonly #holds = new Map<string, Hold>();
  readonly #buttons = new Map<MouseButton, MouseEvent>();
  /** A press that is kept back until it proves to be a tap or a first repeat. */
  #doubt: { event: KeyEvent; at: number; until: number; holdMs: number } | undefined;
  #out: InputEvent[] = [];

  constructor(actions?: Actions) {
    this.#roleOf = keyRoles(actions);
  }

  /** When `expire` next has something to do, or `Infinity`. */
  get nextAt(): number {
    let next = this.#doubt?.until ?? Infinity;
    for (const [id, hold] of this.#holds) next = Math.min(next, this.#endOf(id, hold));
    return next;
  }

  /** The events that a decoded event amounts to, after any that fell due before it. */
  accept(event: InputEvent, now: number): InputEvent[] {
    this.#expire(now);
    if (event.type === "key") this.#acceptKey(event, now);
    else if (event.type === "mouse") this.#acceptMouse(event);
    else {
      this.#settleDoubt();
      if (event.type === "focus" && !event.focused) this.#releaseAll();
      this.#out.push(event);
    }
    return this.#take();
  }

  /** The events that have fallen due. */
  expire(now: number): InputEvent[] {
    this.#expire(now);
    return this.#take();
  }

  /** Releases for every key and mouse button that is down. */
  releaseAll(): InputEvent[] {
    this.#settleDoubt();
    this.#releaseAll();
    return this.#take();
  }

  #take(): InputEvent[] {
    const events = this.#out;
    this.#out = [];
    return events;
  }

  #isGuessed(press: KeyEvent): boolean {
    return !this.exact || this.#brokePromise || lacksRelease(press);
  }

  #endOf(id: string, hold: Hold): number {
    const isInDoubt = this.#doubt !== undefined && keyId(this.#doubt.event) === id;
    return this.#isGuessed(hold.press) && !isInDoubt ? hold.until : Infinity;
  }

  #expire(now: number): void {
    if (this.#doubt && this.#doubt.until <= now) this.#settleDoubt();
    for (const [id, hold] of this.#holds) if (this.#endOf(id, hold) <= now) this.#release(id);
  }

  #acceptKey(event: KeyEvent, now: number): void {
    const id = keyId(event);
    const hold = this.#holds.get(id);
    if (event.action !== "press") this.#brokePromise = false;
    else if (this.exact && (lacksRelease(event) || (hold && !TWINS.includes(id)))) this.#brokePromise = true;

    if (event.action === "release") {
      this.#settleDoubt();
      if (this.#holds.delete(id)) this.#out.push(event);
    } else if (event.action === "repeat") this.#guess(event, "repeat", now);
    else if (this.#isGuessed(event)) this.#guess(event, this.#rhythm.classify(id, now), now);
    else {
      this.#settleDoubt();
      this.#press(event, now);
    }
  }

  #guess(event: KeyEvent, stroke: Stroke, now: number): void {
    const id = keyId(event);
    if (stroke === "repeat" && this.#doubt && keyId(this.#doubt.event) === id) {
      if (this.#holds.has(id)) this.#out.push({ ...this.#doubt.event, action: "repeat" });
      this.#doubt = undefined;
    }
    this.#settleDoubt();
    const hold = this.#holds.get(id);
    if (stroke === "repeat") this.#repeat(event, now);
    else if (stroke === "doubt" && this.#waitsOnDoubt(hold, event)) {
      const { secondRepeatMs, lastDoubtMs } = this.#rhythm;
      this.#doubt = { event, at: now, until: now + secondRepeatMs, holdMs: lastDoubtMs };
    } else this.#tap(event, now);
  }

  /** A latch waits even when it is off, or holding its key to turn it off would turn it on again. */
  #waitsOnDoubt(hold: Hold | undefined, event: KeyEvent): boolean {
    const { legacy } = hold?.role ?? this.#roleOf(event);
    return legacy === "latch" || (legacy === "hold" && hold !== undefined);
  }

  /** No second repeat came, so it was a tap. */
  #settleDoubt(): void {
    const doubt = this.#doubt;
    this.#doubt = undefined;
    if (doubt) this.#tap(doubt.event, doubt.at, doubt.holdMs);
  }

  #tap(event: KeyEvent, now: number, holdMs?: number): void {
    const id = keyId(event);
    if (this.#holds.get(id)?.role.legacy === "latch") {
      // As a repeat, it still types its character.
      this.#out.push({ ...event, action: "repeat" });
      this.#release(id);
    } else this.#press(event, now, holdMs);
  }

  #press(event: KeyEvent, now: number, holdMs = this.#rhythm.firstRepeatMs): Hold {
    const id = keyId(event);
    const role = this.#roleOf(event);
    this.#release(id);
    for (const [otherId, other] of this.#holds) {
      const isCancelled = this.#isGuessed(other.press) && areOpposite(other.role, role);
      if (isCancelled || this.#holds.size >= MAX_HELD) this.#release(otherId);
      else carryPastPress(other, role, now);
    }
    const hold: Hold = { press: event, role, since: now, until: now + lifetime(role, holdMs), evidence: "none" };
    this.#holds.set(id, hold);
    this.#out.push(event.action === "press" ? event : { ...event, action: "press" });
    return hold;
  }

  #repeat(event: KeyEvent, now: number): void {
    let hold = this.#holds.get(keyId(event));
    if (hold) this.#out.push({ ...event, action: "repeat" });
    else if (event.action === "press" && this.#roleOf(event).legacy === "latch") return;
    else hold = this.#press(event, now);
    const { silenceMs } = this.#rhythm;
    hold.until = now + lifetime(hold.role, silenceMs);
    hold.evidence = "repeats";
    for (const other of this.#holds.values()) if (other !== hold) carryPastRepeat(other, hold.role, now + silenceMs);
  }

  #release(id: string): void {
    const hold = this.#holds.get(id);
    this.#holds.delete(id);
    if (hold) this.#out.push({ ...hold.press, action: "release" });
  }

  #acceptMouse(event: MouseEvent): void {
    const { action, button } = event;
    // The oldest encoding does not say which button came up, and one let go outside the window may go unreported.
    for (const held of this.#buttons.keys()) {
      const isUp = button === "none" || (held === button && action !== "move");
      if (isUp) this.#releaseButton({ ...event, button: held });
      else this.#buttons.set(held, { ...event, button: held });
    }
    if (action === "press") this.#buttons.set(button, event);
    if (action !== "release") this.#out.push(event);
  }

  #releaseButton(event: MouseEvent): void {
    this.#buttons.delete(event.button);
    this.#out.push({ ...event, action: "release" });
  }

  #releaseAll(): void {
    for (const id of this.#holds.keys()) this.#release(id);
    for (const event of this.#buttons.values()) this.#releaseButton(event);
  }
}

function lifetime(role: KeyRole, holdMs: number): number {
  return role.legacy === "hold" ? holdMs : role.legacy === "tap" ? role.tapMs : Infinity;
}

/** Another key has gone down, so nothing more will be heard of this one. Keep it if it is probably still held. */
function carryPastPress(hold: Hold, pressed: KeyRole, now: number): void {
  const { role } = hold;
  if (role.legacy !== "hold") return;
  if (hold.evidence === "none") {
    if (role.directions.length === 0) return;
    const isTurn = pressed.onlySteers || (sharePad(role, pressed) && !pressed.isUp);
    if (now - hold.since <= CHORD_MS && pressed.directions.length > 0) hold.evidence = "chord";
    else if (isTurn) return;
  }
  hold.until = Math.max(hold.until, now + CARRY_MS);
}

/** A silenced key lasts while another repeats, as in running while firing, unless the hand has only changed course. */
function carryPastRepeat(hold: Hold, repeating: KeyRole, until: number): void {
  const { role, evidence } = hold;
  const isRun = evidence === "repeats" || (role.directions.length > 0 && repeating.directions.length === 0);
  if (role.legacy === "hold" && (evidence === "chord" || (isRun && !sharePad(role, repeating)))) {
    hold.until = Math.max(hold.until, until);
  }
}
