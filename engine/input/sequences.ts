/** What whole escape sequences mean. The decoder finds where they begin and end. */
import type { InputEvent, KeyEvent, MouseButton, MouseEvent } from "../core/input-event.ts";
import { keyEvent, MOD, modifiers, printable, withoutRelease } from "./key-events.ts";
import { CODE_KEYS, KEYPAD_KEYS, LETTER_KEYS, TILDE_KEYS } from "./key-tables.ts";

const CAPS_LOCK = 64;
const ACTIONS = ["press", "press", "repeat", "release"] as const;
const RXVT_SUFFIXES: Readonly<Record<string, number>> = { $: MOD.shift, "^": MOD.ctrl, "@": MOD.shift | MOD.ctrl };
const BUTTONS: readonly (readonly MouseButton[])[] = [
  ["left", "middle", "right", "none"],
  ["wheelUp", "wheelDown", "wheelLeft", "wheelRight"],
  ["back", "forward"],
];

/** The event that `CSI parameters final` reports, if any. `held` adds modifier bits to a key. */
export function csiEvent(parameters: string, final: string, held: number): InputEvent | undefined {
  if (final === "M" || final === "m") return textMouseEvent(parameters, final === "m");
  if (parameters === "[") {
    // The Linux console's F1 to F5.
    return final >= "A" && final <= "E" ? withoutRelease(keyEvent(`F${final.charCodeAt(0) - 64}`, held)) : undefined;
  }
  if (parameters === "") {
    if (final === "I" || final === "O") return { type: "focus", focused: final === "I" };
    if (final >= "a" && final <= "d") return rxvtArrow(final, held | MOD.shift);
  }
  if (!/^[\d:;]*$/.test(parameters)) return undefined;
  const [codes, [mods, type = 1] = [1], text = []] = parameters.split(";").map((field) => field.split(":").map(Number));
  const bits = (Math.max(mods, 1) - 1) | held;
  const action = ACTIONS[type];
  if (!action) return undefined;
  if (final === "u") return codeEvent(codes, bits, action, text);
  if (final === "~" && codes[0] === 27) return modifyOtherKeysEvent(text[0], bits);
  if (final === "~") return namedEvent(TILDE_KEYS[codes[0]], bits, action);
  if (final in RXVT_SUFFIXES) return namedEvent(TILDE_KEYS[codes[0]], bits | RXVT_SUFFIXES[final], action);
  if (codes[0] > 1) return undefined;
  if (final === "Z") return keyEvent("Tab", bits | MOD.shift, action);
  // `CSI 1;n R` is also a cursor report. It counts as F3 only where n could be xterm's modifiers.
  if (final === "R" && parameters !== "" && (mods < 2 || mods > 16)) return undefined;
  return namedEvent(LETTER_KEYS[final], bits, action);
}

/** The key that `SS3 parameters final` reports, if any. Old terminals put the modifiers in the parameters. */
export function ss3Event(parameters: string, final: string, held: number): KeyEvent | undefined {
  const bits = (Math.max(Number(parameters.split(";").at(-1)), 1) - 1) | held;
  if (final >= "a" && final <= "d") return rxvtArrow(final, bits | MOD.ctrl);
  const key = LETTER_KEYS[final] ?? KEYPAD_KEYS[final.charCodeAt(0)];
  return key === undefined ? undefined : withoutRelease(keyEvent(key, bits));
}

/** A mouse report from xterm's button code and a place counted from 1. */
export function mouseEvent(code: number, x: number, y: number, released: boolean): MouseEvent | undefined {
  // Kitty's report that the pointer left the window has a code above these.
  const button = BUTTONS[code >> 6]?.[code & 3];
  if (!button) return undefined;
  let action: MouseEvent["action"] = released || button === "none" ? "release" : "press";
  if (code >> 6 === 1) {
    if (released) return undefined;
    action = "wheel";
  } else if (code & 32) action = "move";
  return { type: "mouse", action, button, col: x - 1, row: y - 1, mods: modifiers((code >> 2) & 7) };
}

/** The SGR encoding (modes 1006 and 1016), or urxvt's (1015), which has no `<` and adds 32 to the code. */
function textMouseEvent(parameters: string, released: boolean): MouseEvent | undefined {
  const [, sgr, code, x, y] = /^(<?)(\d{1,3});(-?\d{1,9});(-?\d{1,9});?$/.exec(parameters) ?? [];
  if (code === undefined || (released && !sgr)) return undefined;
  return mouseEvent(sgr ? +code : +code - 32, +x, +y, released);
}

function rxvtArrow(final: string, bits: number): KeyEvent {
  return withoutRelease(keyEvent(LETTER_KEYS[final.toUpperCase()] as string, bits));
}

function namedEvent(key: string | undefined, bits: number, action: KeyEvent["action"]): KeyEvent | undefined {
  return key === undefined ? undefined : keyEvent(key, bits, action);
}

/** xterm's `CSI 27;mods;code ~`, whose bit 8 is Meta where Kitty's is Super. */
function modifyOtherKeysEvent(code: number, bits: number): KeyEvent | undefined {
  const event = codeEvent([code], (bits & 7) | (bits & 8 ? MOD.meta : 0), "press", []);
  return event && withoutRelease(event);
}

/** Kitty's `CSI code:shifted:base ; mods:type ; text u`. */
function codeEvent(codes: number[], bits: number, action: KeyEvent["action"], points: number[]): KeyEvent | undefined {
  const [code, shifted = 0, base = 0] = codes;
  const text = points.map(printable).join("");
  if (code === 0) return text ? withoutRelease(keyEvent(text, bits, action)) : undefined;
  const unshifted = keyOfCode(code);
  if (unshifted === undefined) return undefined;
  const capital = bits & (MOD.shift | CAPS_LOCK) && !CODE_KEYS[code] ? unshifted.toUpperCase() : unshifted;
  // Some capitals are two letters: the key ß is never SS.
  const cased = capital.length === unshifted.length ? capital : unshifted;
  const event = keyEvent(text || (keyOfCode(shifted) ?? cased), bits, action);
  if (event.key !== unshifted) event.unshifted = unshifted;
  const position = keyOfCode(base);
  if (position !== undefined && position !== unshifted) event.position = position;
  return event;
}

/** Kitty keeps the Private Use Area for keys with no character, so one that the table lacks is unknown. */
function keyOfCode(code: number): string | undefined {
  return CODE_KEYS[code] ?? (code >= 0xe000 && code <= 0xf8ff ? undefined : printable(code));
}
