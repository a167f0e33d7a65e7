/** Which key each sequence names, from xterm's ctlseqs, Kitty's keyboard protocol and win32-input-mode. */

type KeyTable = Readonly<Record<number | string, string | undefined>>;

/** Gives consecutive numbers to keys that are separated by spaces. */
function from(first: number, keys: string): KeyTable {
  return Object.fromEntries(keys.split(" ").map((key, index) => [first + index, key]));
}

function functionKeys(first: number, last: number): string {
  return Array.from({ length: last - first + 1 }, (_, index) => `F${first + index}`).join(" ");
}

/** The final letter of a CSI or SS3 sequence. */
export const LETTER_KEYS: KeyTable = {
  A: "ArrowUp",
  B: "ArrowDown",
  C: "ArrowRight",
  D: "ArrowLeft",
  E: "Clear",
  F: "End",
  G: "Clear",
  H: "Home",
  P: "F1",
  Q: "F2",
  R: "F3",
  S: "F4",
};

/** The final byte of an SS3 sequence from the application keypad. */
export const KEYPAD_KEYS: KeyTable = {
  32: " ",
  73: "Tab",
  77: "Enter",
  88: "=",
  ...from(106, "* + , - . / 0 1 2 3 4 5 6 7 8 9"),
};

/** The number in `CSI number ~`. */
export const TILDE_KEYS: KeyTable = {
  ...from(1, "Home Insert Delete End PageUp PageDown Home End"),
  ...from(11, functionKeys(1, 5)),
  ...from(17, functionKeys(6, 10)),
  ...from(23, functionKeys(11, 14)),
  ...from(28, "F15 ContextMenu"),
  ...from(31, functionKeys(17, 20)),
  57427: "Clear",
};

/** The codes in `CSI code u` that are not the key's own character. */
export const CODE_KEYS: KeyTable = {
  ...from(8, "Backspace Tab"),
  13: "Enter",
  27: "Escape",
  127: "Backspace",
  ...from(57358, "CapsLock ScrollLock NumLock PrintScreen Pause ContextMenu"),
  ...from(57376, functionKeys(13, 35)),
  ...from(57399, "0 1 2 3 4 5 6 7 8 9 . / * - + Enter = ,"),
  ...from(57417, "ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown Home End Insert Delete Clear"),
  ...from(57428, "MediaPlay MediaPause MediaPlayPause MediaReverse MediaStop MediaFastForward MediaRewind"),
  ...from(57435, "MediaTrackNext MediaTrackPrevious MediaRecord AudioVolumeDown AudioVolumeUp AudioVolumeMute"),
  ...from(57441, "Shift Control Alt Meta Hyper Meta Shift Control Alt Meta Hyper Meta AltGraph AltGraph"),
};

/** Windows virtual-key codes that are not letters or digits. */
export const VIRTUAL_KEYS: KeyTable = {
  ...from(8, "Backspace Tab"),
  ...from(12, "Clear Enter"),
  ...from(16, "Shift Control Alt Pause CapsLock"),
  27: "Escape",
  32: " ",
  ...from(33, "PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown"),
  ...from(44, "PrintScreen Insert Delete"),
  ...from(91, "Meta Meta ContextMenu"),
  ...from(112, functionKeys(1, 24)),
  ...from(144, "NumLock ScrollLock"),
  ...from(160, "Shift Shift Control Control Alt Alt"),
};

/** Every key whose name is a word, not the character that it types. */
export const NAMED_KEYS: ReadonlySet<string> = new Set(
  [LETTER_KEYS, TILDE_KEYS, CODE_KEYS].flatMap((table) =>
    Object.values(table).filter((key): key is string => key !== undefined && key.length > 1),
  ),
);
