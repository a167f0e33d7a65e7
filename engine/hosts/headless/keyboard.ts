import type { Modifier } from "../../core/input-event.ts";
import { ESCAPE_TIMEOUT_MS } from "../../input/decoder.ts";
import { encodeKey, isKey, type KeyStroke, withoutShift, withShift } from "../../vt/key-encoder.ts";
import type { VirtualTerminal } from "../../vt/terminal.ts";

/** GNOME's defaults, which Windows is close to. */
const REPEAT_DELAY_MS = 500;
const REPEAT_INTERVAL_MS = 30;
const ESC = 0x1b;

const MODIFIER_OF_KEY: ReadonlyMap<string, Modifier> = new Map([
  ["Shift", "shift"],
  ["Alt", "alt"],
  ["Control", "ctrl"],
  ["Super", "super"],
  ["Hyper", "hyper"],
  ["Meta", "meta"],
]);

/** A keyboard on a virtual clock, and the wire that carries its bytes, and all other input, to the session in order. */
export class Keyboard {
  readonly #terminal: VirtualTerminal;
  readonly #deliver: (bytes: Uint8Array, at: number) => void;
  /** By the key without Shift, which is the physical one. */
  readonly #held = new Map<string, KeyStroke>();
  #repeating: { stroke: KeyStroke; at: number } | undefined;
  readonly #delayed: { bytes: Uint8Array; at: number }[] = [];
  #wireFreeAt = 0;
  #now = 0;

  constructor(terminal: VirtualTerminal, deliver: (bytes: Uint8Array, at: number) => void) {
    this.#terminal = terminal;
    this.#deliver = deliver;
  }

  /** The modifier keys that are held. */
  get mods(): Modifier[] {
    return [...this.#held.keys()].flatMap((key) => MODIFIER_OF_KEY.get(key) ?? []);
  }

  /** Puts a key down. It takes over repeating from any key before it, as on a real keyboard. */
  down(chord: string): void {
    const stroke = parseChord(chord);
    const physical = withoutShift(stroke.key);
    if (this.#held.has(physical)) return;
    this.#held.set(physical, stroke);
    if (!MODIFIER_OF_KEY.has(stroke.key)) this.#repeating = { stroke, at: this.#now + REPEAT_DELAY_MS };
    this.#strike(stroke, "press");
  }

  /** Lets a key up, if it is down. */
  up(chord: string): void {
    const physical = withoutShift(parseChord(chord).key);
    const stroke = this.#held.get(physical);
    if (!stroke) return;
    this.#held.delete(physical);
    if (this.#repeating?.stroke === stroke) this.#repeating = undefined;
    this.#strike(stroke, "release");
  }

  /** Lets every key up, the newest first. */
  upAll(): void {
    for (const key of [...this.#held.keys()].reverse()) this.up(key);
  }

  /** Sends bytes now, or once a lone ESC before them has timed out: no finger is quick enough to make that Alt. */
  send(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const at = Math.max(this.#now, this.#wireFreeAt);
    if (at > this.#now) this.#delayed.push({ bytes, at });
    else this.#deliver(bytes, at);
  }

  /** Moves the clock on, and sends the repeats and delayed bytes that fall due on the way. */
  runUntil(time: number): void {
    for (;;) {
      const repeating = this.#repeating;
      const [delayed] = this.#delayed;
      this.#now = Math.min(delayed?.at ?? Infinity, repeating?.at ?? Infinity, time);
      if (delayed?.at === this.#now) {
        this.#delayed.shift();
        this.#deliver(delayed.bytes, delayed.at);
      } else if (repeating?.at === this.#now) {
        repeating.at += REPEAT_INTERVAL_MS;
        this.#strike(repeating.stroke, "repeat");
      } else return;
    }
  }

  #strike({ key, mods = [] }: KeyStroke, action: KeyStroke["action"]): void {
    const all = [...mods, ...this.mods];
    const stroke = { key: all.includes("shift") ? withShift(key) : key, mods: all, action };
    const bytes = encodeKey(stroke, this.#terminal.modes);
    this.send(bytes);
    if (bytes.at(-1) === ESC) this.#wireFreeAt = Math.max(this.#now, this.#wireFreeAt) + ESCAPE_TIMEOUT_MS;
  }
}

/** Reads `"a"`, `"ArrowUp"` or `"Ctrl+Shift+a"`. A character that needs Shift on a US keyboard brings it. */
function parseChord(chord: string): KeyStroke {
  const [, prefix = "", name = ""] = /^((?:(?:ctrl|control|shift|alt|super|hyper|meta)\+)*)(.+)$/isu.exec(chord) ?? [];
  const mods = (prefix.toLowerCase().replace("control", "ctrl").match(/\w+/g) ?? []) as Modifier[];
  // "Ctrl+C" is how everyone writes Ctrl and c.
  const key = name === "Space" ? " " : mods.length > 0 && /^\p{Lu}$/u.test(name) ? withoutShift(name) : name;
  if (typeof chord !== "string" || !isKey(key)) {
    const expected = 'a character or a W3C key name, such as "a", " ", "ArrowUp", "Enter" or "Ctrl+s"';
    throw new TypeError(`Cannot use ${JSON.stringify(chord)} as a key: expected ${expected}`);
  }
  return { key, mods: withoutShift(key) === key ? mods : [...mods, "shift"] };
}
