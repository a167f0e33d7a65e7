import type { KeyEvent, Modifier } from "../../core/input-event.ts";
import { keyId } from "../../input/key-names.ts";
import { isCtrl } from "../../input/shortcuts.ts";
import { isKey, withoutShift } from "../../vt/key-encoder.ts";

/** The part of a DOM keyboard event that matters here. */
export type DomKey = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "altKey" | "ctrlKey" | "metaKey">;

const MODIFIER_KEYS = /^(Shift|Control|Alt|Meta|AltGraph)$/;
/** With Ctrl: copy, paste, reload, the address bar, and new, next and closed tabs and windows. */
const BROWSER_LETTERS = [..."cvrltnwq"];
const BROWSER_CTRL_KEYS = /^([\d+=_-]|Tab|Page(Up|Down)|Insert|F4)$/;
const BROWSER_ALT_KEYS = /^([\dd]|Arrow(Left|Right)|Home|Tab|F4)$/;

/** A key going down as the engine names it, or nothing for one that it has no name for, such as a dead key. */
export function pressOf(event: DomKey, isAltGraph = false): KeyEvent | undefined {
  const { key, code, shiftKey: shift, altKey: alt, ctrlKey: ctrl, metaKey } = event;
  if (!isKey(key)) return undefined;
  // Windows reports AltGr as Ctrl and Alt, though it only chooses a character.
  const held = { shift, alt: alt && !isAltGraph, ctrl: ctrl && !isAltGraph, super: metaKey };
  const mods = (Object.keys(held) as (Modifier & keyof typeof held)[]).filter((modifier) => held[modifier]);
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
  const unshifted = shift || /\p{L}/u.test(key) ? withoutShift(key) : key;
  return { type: "key", key, action: "press", mods, unshifted, position };
}

/** Whether a press is one of the browser's shortcuts, which the game then never sees. */
export function isBrowserShortcut(press: KeyEvent): boolean {
  const { key, mods } = press;
  if (MODIFIER_KEYS.test(key)) return false;
  if (mods.includes("super") || /^F(5|11|12)$/.test(key)) return true;
  // Shift+Tab is the way out for someone who has no mouse.
  if (mods.includes("shift") && /^(Tab|Insert)$/.test(key)) return true;
  if (mods.includes("alt")) return BROWSER_ALT_KEYS.test(key);
  if (!mods.includes("ctrl")) return false;
  if (mods.includes("shift") && /^\S$/u.test(key)) return true;
  return BROWSER_CTRL_KEYS.test(key) || BROWSER_LETTERS.some((letter) => isCtrl(press, letter));
}

/** Keys that are down, by what holds them: a key of the keyboard, or a finger. Each press gets exactly one release. */
export class HeldKeys {
  readonly #send: (event: KeyEvent) => void;
  readonly #presses = new Map<string, KeyEvent>();

  constructor(send: (event: KeyEvent) => void) {
    this.#send = send;
  }

  /** Presses a key, or repeats it if it is down. */
  press(holder: string, press: KeyEvent): void {
    const before = this.#presses.get(holder);
    if (before && keyId(before) !== keyId(press)) this.release(holder);
    const action = this.#isDown(press) ? "repeat" : "press";
    this.#presses.set(holder, press);
    this.#send({ ...press, action });
  }

  /** Releases the key that went down, whatever a modifier has made of it since, unless something else holds it. */
  release(holder: string, mods: Modifier[] = []): void {
    const press = this.#presses.get(holder);
    this.#presses.delete(holder);
    if (press && !this.#isDown(press)) this.#send({ ...press, mods, action: "release" });
  }

  /** Ends every hold, for when the real releases will not be seen. */
  releaseAll(): void {
    for (const holder of this.#presses.keys()) this.release(holder);
  }

  #isDown(press: KeyEvent): boolean {
    return this.#presses.values().some((other) => keyId(other) === keyId(press));
  }
}

/** A press of a key with no modifier, as a finger makes. */
export function plainPress(key: string): KeyEvent {
  return { type: "key", key, action: "press", mods: [] };
}
