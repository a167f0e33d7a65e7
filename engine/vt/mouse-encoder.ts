import type { Modifier, MouseButton, MouseEvent } from "../core/input-event.ts";
import { CELL_HEIGHT, CELL_WIDTH, type InputModes } from "./input-modes.ts";

/** A click, a movement or a turn of the wheel. `col` and `row` may have fractions, which pixel reports keep. */
export type MouseStroke = Pick<MouseEvent, "action" | "button" | "col" | "row"> & Partial<MouseEvent>;

const BUTTON_CODES: Readonly<Record<MouseButton, number>> = {
  left: 0,
  middle: 1,
  right: 2,
  none: 3,
  wheelUp: 64,
  wheelDown: 65,
  wheelLeft: 66,
  wheelRight: 67,
  back: 128,
  forward: 129,
};
const MODIFIER_BITS: Readonly<Partial<Record<Modifier, number>>> = { shift: 4, alt: 8, ctrl: 16 };
const MOTION = 32;
/** The original form adds this to each value to make it a printable byte. */
const LEGACY_OFFSET = 32;

/** The bytes that a terminal in these modes sends for the mouse. They are empty if it reports nothing. */
export function encodeMouse(
  stroke: MouseStroke,
  { mouseTracking, mouseEncoding }: Pick<InputModes, "mouseTracking" | "mouseEncoding">,
): Uint8Array {
  if (!Object.hasOwn(BUTTON_CODES, stroke.button)) {
    const expected = Object.keys(BUTTON_CODES).join(", ");
    throw new TypeError(`Cannot use the mouse button ${JSON.stringify(stroke.button)}: expected one of ${expected}`);
  }
  if (!isTracked(stroke, mouseTracking)) return new Uint8Array(0);
  const { action, button, col, row, mods = [] } = stroke;
  const modifiers = mouseTracking === "press" ? 0 : mods.reduce((bits, mod) => bits | (MODIFIER_BITS[mod] ?? 0), 0);
  const forgetsButton = action === "release" && mouseEncoding === "legacy";
  const code = BUTTON_CODES[forgetsButton ? "none" : button] | modifiers | (action === "move" ? MOTION : 0);
  const x = 1 + Math.floor(mouseEncoding === "pixels" ? col * CELL_WIDTH : col);
  const y = 1 + Math.floor(mouseEncoding === "pixels" ? row * CELL_HEIGHT : row);
  if (mouseEncoding !== "legacy") {
    return new TextEncoder().encode(`\x1b[<${code};${x};${y}${action === "release" ? "m" : "M"}`);
  }
  const values = [code, x, y].map((value) => value + LEGACY_OFFSET);
  const fits = Math.min(x, y) >= 1 && Math.max(...values) <= 255;
  return Uint8Array.from(fits ? [0x1b, 0x5b, 0x4d, ...values] : []);
}

function isTracked({ action, button }: MouseStroke, tracking: InputModes["mouseTracking"]): boolean {
  if (tracking === "off") return false;
  if (tracking === "press") return action === "press";
  if (action === "move") return tracking === "motion" || (tracking === "drag" && button !== "none");
  return action !== "release" || !button.startsWith("wheel");
}
