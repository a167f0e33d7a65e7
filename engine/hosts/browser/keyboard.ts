import { isKey } from "../../vt/key-encoder.ts";
import { type HeldKeys, isBrowserShortcut, plainPress, pressOf } from "./keys.ts";

/** The keys that a phone's keyboard reports only as edits. */
const EDIT_KEYS = new Map([
  ["deleteContentBackward", "Backspace"],
  ["insertLineBreak", "Enter"],
]);

/** Passes on what is typed and pasted in a text box, which stays empty. */
export function listenToKeyboard(
  box: HTMLTextAreaElement,
  held: HeldKeys,
  paste: (text: string) => void,
  signal: AbortSignal,
): void {
  const on = <Name extends keyof HTMLElementEventMap>(name: Name, act: (event: HTMLElementEventMap[Name]) => void) =>
    box.addEventListener(name, act, { signal });
  const type = (keys: Iterable<string>): void => {
    box.value = "";
    for (const key of keys) {
      if (isKey(key)) held.press("typing", plainPress(key));
      held.release("typing");
    }
  };
  // On a Mac, Option chooses a character as AltGr does elsewhere.
  const isMac = /^(Mac|iP)/.test(navigator.platform);
  const read = (event: KeyboardEvent) =>
    pressOf(event, event.getModifierState("AltGraph") || (isMac && event.altKey && event.key.length === 1));

  on("keydown", (event) => {
    const press = event.isComposing ? undefined : read(event);
    if (!press || isBrowserShortcut(press)) return;
    event.preventDefault();
    held.press(event.code || event.key, press);
  });
  on("keyup", (event) => {
    held.release(event.code || event.key, read(event)?.mods);
    // macOS reports no release of other keys while Command is down.
    if (event.key === "Meta") held.releaseAll();
  });
  on("beforeinput", (event) => {
    if (event.isComposing || /composition/i.test(event.inputType)) return;
    event.preventDefault();
    const key = EDIT_KEYS.get(event.inputType);
    type(key ? [key] : (event.data ?? ""));
  });
  on("compositionend", (event) => type(event.data));
  on("paste", (event) => {
    event.preventDefault();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  });
}
