/** A modifier key. Events list them in this order. */
export type Modifier = "shift" | "alt" | "ctrl" | "super" | "hyper" | "meta";

/** A key going down, repeating or coming up. */
export interface KeyEvent {
  type: "key";
  /** The W3C key value: `"a"`, `"A"`, `" "`, `"ArrowUp"`. */
  key: string;
  action: "press" | "repeat" | "release";
  mods: Modifier[];
  /** The key without Shift or Caps Lock, where the terminal says and that differs from `key`. */
  unshifted?: string;
  /** The key in this position on a US keyboard, where the terminal says and that differs from the unshifted key. */
  position?: string;
}

/** A mouse button, or a direction of the wheel. */
export type MouseButton =
  "left" | "middle" | "right" | "none" | "back" | "forward" | "wheelUp" | "wheelDown" | "wheelLeft" | "wheelRight";

/** A click, a movement or a turn of the wheel. A drag is a move with a button. */
export interface MouseEvent {
  type: "mouse";
  action: "press" | "release" | "move" | "wheel";
  button: MouseButton;
  col: number;
  row: number;
  mods: Modifier[];
  /** The place in the game's pixels, which the session adds. */
  x?: number;
  y?: number;
}

/** The window gaining or losing the keyboard. */
export interface FocusEvent {
  type: "focus";
  focused: boolean;
}

/** Pasted text, which is never read as keys. */
export interface PasteEvent {
  type: "paste";
  text: string;
}

/** Something that the player did. */
export type InputEvent = KeyEvent | MouseEvent | FocusEvent | PasteEvent;

/** A terminal's answer to a query. */
export interface Reply {
  kind: "csi" | "osc" | "dcs" | "apc";
  /** All that follows the introducer, with a CSI's final byte and without a string's terminator: `"?62;4c"`. */
  body: string;
}
