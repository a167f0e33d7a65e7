import type { InputModes } from "./input-modes.ts";

/** The bytes that a terminal sends for pasted text. ESC is removed, so that the text cannot end its own brackets. */
export function encodePaste(text: string, { bracketedPaste }: Pick<InputModes, "bracketedPaste">): Uint8Array {
  const plain = text.replaceAll("\x1b", "").replace(/\r?\n/g, "\r");
  return new TextEncoder().encode(bracketedPaste ? `\x1b[200~${plain}\x1b[201~` : plain);
}

/** The bytes that a terminal sends when its window gains or loses the keyboard. */
export function encodeFocus(focused: boolean, { focusReports }: Pick<InputModes, "focusReports">): Uint8Array {
  return new TextEncoder().encode(focusReports ? (focused ? "\x1b[I" : "\x1b[O") : "");
}
