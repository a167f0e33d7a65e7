/** Something that a game changes in the terminal: the sequence that does it, and the one that undoes it. */
export type TerminalMode = readonly [set: string, reset: string];

const on = (mode: number): TerminalMode => [`\x1b[?${mode}h`, `\x1b[?${mode}l`];
const off = (mode: number): TerminalMode => [`\x1b[?${mode}l`, `\x1b[?${mode}h`];

const SAVED_TITLE: TerminalMode = ["\x1b[22;0t", "\x1b[23;0t"];
const ALTERNATE_SCREEN = on(1049);
/** Colours, a scroll region and synchronised output, which a frame that is cut short leaves behind. */
const FRAME_STATE: TerminalMode = ["", "\x1b[?2026l\x1b[0m\x1b[r"];
/** A console may have no alternate screen, and then the last frame would stay under the prompt. */
const CLEARED_SCREEN: TerminalMode = ["", "\x1b[H\x1b[J"];
const HIDDEN_CURSOR = off(25);
const NO_WRAP = off(7);
const FOCUS_REPORTS = on(1004);
const BRACKETED_PASTE = on(2004);
/** All five flags of the Kitty keyboard protocol. Each screen has its own stack, so this follows ALTERNATE_SCREEN. */
const KITTY_KEYBOARD: TerminalMode = ["\x1b[>31u", "\x1b[<u"];

/** Ends whatever sequence a write that was cut short has left open. */
export const END_OF_SEQUENCE = "\x1b\\";

/** Mouse reports in pixels, which are turned on only once the terminal has said that it has them. */
export const PIXEL_MOUSE = on(1016);
/** The SGR encoding, then buttons, drags and all motion: a terminal keeps the last of these that it knows. */
export const MOUSE_MODES: readonly TerminalMode[] = [on(1006), ["", PIXEL_MOUSE[1]], on(1000), on(1002), on(1003)];

/** The one list from which a run's prologue and epilogue are made. */
export function terminalModes(wanted: { isConsole: boolean; kittyKeyboard: boolean; mouse: boolean }): TerminalMode[] {
  if (wanted.isConsole) return [ALTERNATE_SCREEN, CLEARED_SCREEN, FRAME_STATE, HIDDEN_CURSOR, NO_WRAP];
  return [
    SAVED_TITLE,
    ALTERNATE_SCREEN,
    FRAME_STATE,
    HIDDEN_CURSOR,
    NO_WRAP,
    FOCUS_REPORTS,
    BRACKETED_PASTE,
    ...(wanted.kittyKeyboard ? [KITTY_KEYBOARD] : []),
    ...(wanted.mouse ? MOUSE_MODES : []),
  ];
}

/** Sets each mode, in order. */
export function prologue(modes: readonly TerminalMode[]): string {
  return modes.map(([set]) => set).join("");
}

/** Resets each mode, last first. */
export function epilogue(modes: readonly TerminalMode[]): string {
  return modes.reduceRight((text, [, reset]) => text + reset, "");
}
