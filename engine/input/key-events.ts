import type { KeyEvent, Modifier } from "../core/input-event.ts";
import { CODE_KEYS } from "./key-tables.ts";

/** Modifier bits, as the Kitty protocol numbers them. */
export const MOD = { shift: 1, alt: 2, ctrl: 4, super: 8, hyper: 16, meta: 32 } as const;

const MODIFIERS = Object.keys(MOD) as Modifier[];

/** The modifiers whose bits are set. Lock bits are left out. */
export function modifiers(bits: number): Modifier[] {
  return bits === 0 ? [] : MODIFIERS.filter((name) => bits & MOD[name]);
}

/** A key event from a name and modifier bits. */
export function keyEvent(key: string, bits = 0, action: KeyEvent["action"] = "press"): KeyEvent {
  return { type: "key", key, action, mods: modifiers(bits) };
}

/** Notes that a press came in a form that no release follows. The note is hidden, so recordings leave it out. */
export function withoutRelease(event: KeyEvent): KeyEvent {
  return Object.defineProperty(event, "withoutRelease", { value: true });
}

/** Whether a press came in a form that no release follows, whatever the terminal promised. */
export function lacksRelease(event: KeyEvent): boolean {
  return "withoutRelease" in event;
}

/** The character that a code point prints, if it prints one. */
export function printable(code: number): string | undefined {
  const isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isCharacter && !isControl ? String.fromCodePoint(code) : undefined;
}

/** The press that a character or a control byte stands for when it arrives outside any sequence. */
export function plainKey(code: number, bits: number): KeyEvent {
  if (code >= 0x20 && code !== 0x7f) {
    const isCapital = code >= 0x41 && code <= 0x5a;
    return withoutRelease(keyEvent(String.fromCodePoint(code), isCapital ? bits | MOD.shift : bits));
  }
  const name = CODE_KEYS[code];
  if (name) return withoutRelease(keyEvent(name, bits));
  return withoutRelease(keyEvent(code === 0 ? " " : String.fromCharCode(code + 0x40).toLowerCase(), bits | MOD.ctrl));
}
