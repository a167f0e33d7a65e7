import type { KeyEvent, Modifier } from "../core/input-event.ts";
import type { InputModes } from "./input-modes.ts";

/** A key going down, repeating or coming up. It is a press with no modifiers unless it says otherwise. */
export type KeyStroke = Pick<KeyEvent, "key"> & Partial<KeyEvent>;

const MODIFIER_BITS: Readonly<Record<Modifier, number>> = { shift: 1, alt: 2, ctrl: 4, super: 8, hyper: 16, meta: 32 };
const { shift: SHIFT, alt: ALT, ctrl: CTRL } = MODIFIER_BITS;
const EVENT_TYPES = { press: 1, repeat: 2, release: 3 };

/** The flags of the Kitty keyboard protocol. */
const DISAMBIGUATE = 1;
const REPORT_EVENTS = 2;
const REPORT_ALTERNATES = 4;
const REPORT_ALL_KEYS = 8;
const REPORT_TEXT = 16;

const US_PLAIN = "`1234567890-=[]\\;',./";
const US_SHIFTED = '~!@#$%^&*()_+{}|:"<>?';
/** What xterm sends for Ctrl with keys other than the letters and `@[\]^_`. */
const CTRL_BYTES: Readonly<Record<string, number>> = {
  " ": 0,
  2: 0,
  3: 27,
  4: 28,
  5: 29,
  6: 30,
  7: 31,
  "/": 31,
  8: 127,
  "?": 127,
};

const numbered = (first: number, final: string, names: string) =>
  names.split(" ").map((name, index) => [name, [first + index, final]] as const);
const lettered = (finals: string, names: string) =>
  names.split(" ").map((name, index) => [name, [1, finals[index]]] as const);

const FIRST_PRIVATE_CODE = 57344;
const FIRST_MODIFIER_CODE = 57441;
/** The number and final byte of each named key's sequence, from Kitty's table. The legacy ones are the same. */
const NAMED_KEYS = new Map<string, readonly [code: number, final: string]>([
  ["Escape", [27, "u"]],
  ["Enter", [13, "u"]],
  ["Tab", [9, "u"]],
  ["Backspace", [127, "u"]],
  ...lettered("ABCDEFHPQS", "ArrowUp ArrowDown ArrowRight ArrowLeft Clear End Home F1 F2 F4"),
  ...numbered(2, "~", "Insert Delete"),
  ...numbered(5, "~", "PageUp PageDown"),
  ...numbered(13, "~", "F3"),
  ...numbered(15, "~", "F5"),
  ...numbered(17, "~", "F6 F7 F8 F9 F10"),
  ...numbered(23, "~", "F11 F12"),
  ...numbered(57358, "u", "CapsLock ScrollLock NumLock PrintScreen Pause ContextMenu"),
  ...numbered(57376, "u", Array.from({ length: 23 }, (_, index) => `F${13 + index}`).join(" ")),
  ...numbered(57428, "u", "MediaPlay MediaPause MediaPlayPause"),
  ...numbered(57432, "u", "MediaStop MediaFastForward MediaRewind MediaTrackNext MediaTrackPrevious MediaRecord"),
  ...numbered(57438, "u", "AudioVolumeDown AudioVolumeUp AudioVolumeMute"),
  ...numbered(FIRST_MODIFIER_CODE, "u", "Shift Control Alt Super Hyper Meta"),
  ...numbered(57453, "u", "AltGraph"),
]);

/** Whether a W3C key value is one that a terminal can report: a character, or a name such as `"ArrowUp"`. */
export function isKey(key: string): boolean {
  return NAMED_KEYS.has(key) || /^\P{Cc}$/u.test(key);
}

/** The character that the same key of a US keyboard types without Shift. */
export function withoutShift(key: string): string {
  if (NAMED_KEYS.has(key)) return key;
  const lower = key.toLowerCase();
  return US_PLAIN[US_SHIFTED.indexOf(key)] ?? (lower.length === key.length ? lower : key);
}

/** The character that the same key of a US keyboard types with Shift. */
export function withShift(key: string): string {
  if (NAMED_KEYS.has(key)) return key;
  const upper = key.toUpperCase();
  return US_SHIFTED[US_PLAIN.indexOf(key)] ?? (upper.length === key.length ? upper : key);
}

/** The bytes that a terminal in these modes sends for a key. They are empty if it reports nothing. */
export function encodeKey(
  stroke: KeyStroke,
  { keyboardFlags, applicationCursor }: Pick<InputModes, "keyboardFlags" | "applicationCursor">,
): Uint8Array {
  const mods = (stroke.mods ?? []).reduce((bits, modifier) => bits | MODIFIER_BITS[modifier], 0);
  const isReported = isKey(stroke.key) && (stroke.action !== "release" || (keyboardFlags & REPORT_EVENTS) !== 0);
  if (!isReported) return new Uint8Array(0);
  const isKitty = (keyboardFlags & (DISAMBIGUATE | REPORT_EVENTS | REPORT_ALL_KEYS)) !== 0;
  const text = isKitty ? kittyKey(stroke, mods, keyboardFlags) : legacyKey(stroke.key, mods, applicationCursor);
  return new TextEncoder().encode(text);
}

/** After xterm's "Control Sequences", with Alt as an ESC prefix. */
function legacyKey(key: string, mods: number, applicationCursor: boolean): string {
  const [code, final] = NAMED_KEYS.get(key) ?? [0, ""];
  const alt = mods & ALT ? "\x1b" : "";
  if (final === "") return alt + (mods & CTRL ? withCtrl(key) : key);
  if (code >= FIRST_PRIVATE_CODE) return "";
  if (key === "Tab" && mods & SHIFT) return `${alt}\x1b[Z`;
  if (final === "u") return alt + (key === "Backspace" && mods & CTRL ? "\b" : String.fromCharCode(code));

  // xterm has one bit for Meta, which is where Kitty has Super.
  const modifiers = 1 + ((mods & 7) | (mods > 7 ? 8 : 0));
  const letter = key === "F3" ? "R" : final;
  if (letter === "~") return mods ? `\x1b[${code};${modifiers}~` : `\x1b[${code}~`;
  if (mods) return `\x1b[1;${modifiers}${letter}`;
  return applicationCursor || letter >= "P" ? `\x1bO${letter}` : `\x1b[${letter}`;
}

function withCtrl(key: string): string {
  if (/^[@-_a-z]$/.test(key)) return String.fromCharCode(key.charCodeAt(0) & 0x1f);
  return key in CTRL_BYTES ? String.fromCharCode(CTRL_BYTES[key]) : key;
}

/** After Kitty's "Comprehensive keyboard handling in terminals". */
function kittyKey({ key, action = "press", unshifted, position }: KeyStroke, mods: number, flags: number): string {
  const named = NAMED_KEYS.get(key);
  const plainKey = unshifted ?? (mods & SHIFT || /\p{L}/u.test(key) ? withoutShift(key) : key);
  const [code, final] = named ?? [plainKey.codePointAt(0) ?? 0, "u"];
  const typesText = !named && (mods & ~SHIFT) === 0 && action !== "release";
  if (!(flags & REPORT_ALL_KEYS)) {
    if (typesText) return key;
    if (named && (code >= FIRST_MODIFIER_CODE || key.endsWith("Lock"))) return "";
    // These keep their old bytes, so that `reset` can still be typed after a crash.
    if (mods === 0 && /^(Enter|Tab|Backspace)$/.test(key)) return action === "release" ? "" : String.fromCharCode(code);
  }

  const alternates = !named && flags & REPORT_ALTERNATES;
  const shifted = alternates && mods & SHIFT && key !== plainKey ? key.codePointAt(0) : "";
  const base = alternates && position && position !== plainKey ? position.codePointAt(0) : "";
  const type = flags & REPORT_EVENTS && action !== "press" ? `:${EVENT_TYPES[action]}` : "";
  const text = typesText && flags & REPORT_TEXT ? key.codePointAt(0) : "";
  const fields = [`${code}:${shifted}:${base}`.replace(/:+$/, ""), mods || type ? `${1 + mods}${type}` : "", text];
  const body = fields.join(";").replace(/;+$/, "");
  return `\x1b[${body === "1" ? "" : body}${final}`;
}
