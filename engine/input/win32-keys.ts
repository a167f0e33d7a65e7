import type { KeyEvent } from "../core/input-event.ts";
import { keyEvent, MOD, printable, withoutRelease } from "./key-events.ts";
import { VIRTUAL_KEYS } from "./key-tables.ts";

const RIGHT_ALT = 1;
const ALT = 3;
const LEFT_CTRL = 8;
const CTRL = 12;
const SHIFT = 16;

/** Reads win32-input-mode's records, `CSI Vk;Sc;Uc;Kd;Cs;Rc _`, in which a repeat looks like a press. */
export class Win32Keys {
  #highSurrogate = 0;
  #repeating = 0;

  /** The event for a record's parameters, if it makes one. */
  read(parameters: string): KeyEvent | undefined {
    const [virtual, , unit = 0, down = 0, state = 0] = parameters.split(";").map(Number);
    if (unit >= 0xd800 && unit <= 0xdbff) {
      this.#highSurrogate = unit;
      return undefined;
    }
    const isLow = unit >= 0xdc00 && unit <= 0xdfff;
    const text = printable(isLow ? (String.fromCharCode(this.#highSurrogate, unit).codePointAt(0) as number) : unit);
    // Windows reports AltGr as right Alt with left Ctrl.
    const held = text && state & RIGHT_ALT && state & LEFT_CTRL ? state & SHIFT : state;
    const bits = (held & SHIFT ? MOD.shift : 0) | (held & ALT ? MOD.alt : 0) | (held & CTRL ? MOD.ctrl : 0);
    if (!virtual) return text && down ? withoutRelease(keyEvent(text, bits)) : undefined;

    const isAlphanumeric = (virtual >= 0x30 && virtual <= 0x39) || (virtual >= 0x41 && virtual <= 0x5a);
    const unshifted = isAlphanumeric ? String.fromCharCode(virtual).toLowerCase() : VIRTUAL_KEYS[virtual];
    const key = text ?? unshifted;
    if (key === undefined) return undefined;
    const event = keyEvent(key, bits, !down ? "release" : virtual === this.#repeating ? "repeat" : "press");
    if (down || virtual === this.#repeating) this.#repeating = down ? virtual : 0;
    if (unshifted !== undefined && unshifted !== key) event.unshifted = unshifted;
    return event;
  }
}
