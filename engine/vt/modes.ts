import type { InputModes } from "./input-modes.ts";
import type { Profile } from "./profiles.ts";

/** The private modes (`CSI ? n h`) that the virtual terminal acts on, other than the mouse's. */
export const Mode = {
  applicationCursor: 1,
  origin: 6,
  autowrap: 7,
  cursorVisible: 25,
  alternate: 47,
  focusReports: 1004,
  clearedAlternate: 1047,
  savedCursor: 1048,
  fullAlternate: 1049,
  bracketedPaste: 2004,
  sizeReports: 2048,
} as const;

const MOUSE_TRACKING = new Map<number, InputModes["mouseTracking"]>([
  [9, "press"],
  [1000, "click"],
  [1002, "drag"],
  [1003, "motion"],
]);
const MOUSE_ENCODING = new Map<number, InputModes["mouseEncoding"]>([
  [1006, "sgr"],
  [1016, "pixels"],
]);
const COMMON_MODES = [1, 6, 7, 9, 25, 47, 1000, 1002, 1003, 1004, 1006, 1047, 1048, 1049, 2004];
const MAX_KEYBOARD_STACK = 16;
const ALL_KEYBOARD_FLAGS = 31;

/** The private modes that are on, and the Kitty keyboard's stacks. */
export class Modes {
  readonly #known: ReadonlySet<number>;
  readonly #on = new Set<number>([Mode.autowrap, Mode.cursorVisible]);
  /** One for each buffer. The last entry is in force, and the first is never popped. */
  readonly #keyboardStacks = [[0], [0]];

  constructor(profile: Profile) {
    this.#known = new Set([...COMMON_MODES, ...profile.extraModes]);
  }

  knows(mode: number): boolean {
    return this.#known.has(mode);
  }

  isOn(mode: number): boolean {
    return this.#on.has(mode);
  }

  set(mode: number, on: boolean): void {
    // As in xterm, tracking is one setting that any of its modes turns off, and so is the encoding.
    if (MOUSE_TRACKING.has(mode)) for (const rival of MOUSE_TRACKING.keys()) this.#on.delete(rival);
    if (MOUSE_ENCODING.has(mode) && on) for (const rival of MOUSE_ENCODING.keys()) this.#on.delete(rival);
    if (on) this.#on.add(mode);
    else this.#on.delete(mode);
  }

  /** Applies `CSI > flags u` (push), `CSI < count u` (pop) or `CSI = flags ; how u`. */
  changeKeyboard(alternate: boolean, prefix: string, value: number, how: number): void {
    const stack = this.#keyboardStacks[+alternate];
    const flags = value & ALL_KEYBOARD_FLAGS;
    const last = stack.length - 1;
    if (prefix === ">") {
      if (stack.push(flags) > MAX_KEYBOARD_STACK) stack.shift();
    } else if (prefix === "=") stack[last] = how === 2 ? stack[last] | flags : how === 3 ? stack[last] & ~flags : flags;
    else if ((value || 1) <= last) stack.length -= value || 1;
    else stack.splice(0, stack.length, 0);
  }

  /** What the input encoders need. */
  input(alternate: boolean): InputModes {
    const chosen = <Value>(group: Map<number, Value>) => group.entries().find(([mode]) => this.isOn(mode))?.[1];
    return {
      keyboardFlags: this.#keyboardStacks[+alternate].at(-1) ?? 0,
      applicationCursor: this.isOn(Mode.applicationCursor),
      mouseTracking: chosen(MOUSE_TRACKING) ?? "off",
      mouseEncoding: chosen(MOUSE_ENCODING) ?? "legacy",
      focusReports: this.isOn(Mode.focusReports),
      bracketedPaste: this.isOn(Mode.bracketedPaste),
    };
  }
}
