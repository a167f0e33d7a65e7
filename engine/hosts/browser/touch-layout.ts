import { type Actions, bindingsOf } from "../../input/actions.ts";
import { isKey } from "../../vt/key-encoder.ts";

/** The controls that a game gets on a touch screen. */
export interface TouchLayout {
  /** The keys of the pad: left, up, right and down. */
  pad: readonly string[];
  /** Whether a corner of the pad holds two keys. */
  hasDiagonals: boolean;
  buttons: { label: string; key: string }[];
}

const ARROWS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
const WASD = ["a", "w", "d", "s"];
/** Games and menus use these without naming an action. */
const USUAL_BUTTONS = [
  { label: "space", key: " " },
  { label: "enter", key: "Enter" },
  { label: "esc", key: "Escape" },
];
/** A pad's corner begins this far from its axes, as a slope. */
const DIAGONAL_SLOPE = 0.5;
/** The middle of the pad, as a part of its radius, holds nothing. */
const DEAD_ZONE = 0.2;

/** A pad for the keys that a game steers with, and a button for each of its other actions. */
export function touchLayout(actions: Actions | undefined): TouchLayout {
  const bindings = bindingsOf(actions);
  const groups = bindings.flatMap(({ name, sides }) =>
    sides.map((keys, side) => ({
      label: sides.length === 1 ? name : `${name} ${"−+"[side]}`,
      keys: keys.map((key) => key.replace(/^Key(.)$/, (_, letter) => letter.toLowerCase())).filter(isKey),
    })),
  );
  const named = new Set(groups.flatMap(({ keys }) => keys));
  const countIn = (pad: string[]): number => pad.filter((key) => named.has(key)).length;
  const pad = countIn(ARROWS) === 0 && countIn(WASD) > 1 ? WASD : ARROWS;

  const buttons: TouchLayout["buttons"] = [];
  const isFree = (key: string): boolean => !pad.includes(key) && !buttons.some((button) => button.key === key);
  for (const { label, keys } of groups) {
    const steers = keys.some((key) => pad.includes(key)) && [...ARROWS, ...WASD].includes(keys[0]);
    const key = keys.find(isFree);
    if (key && !steers) buttons.push({ label, key });
  }
  buttons.push(...USUAL_BUTTONS.filter(({ key }) => isFree(key)));
  // A game on a grid would take a corner for two moves.
  return { pad, buttons, hasDiagonals: bindings.length === 0 || bindings.some(({ sides }) => sides.length === 2) };
}

/** The keys that a finger holds, at a place on the pad that runs from -1 to 1 each way. */
export function padKeys({ pad, hasDiagonals }: TouchLayout, x: number, y: number): string[] {
  const [across, down] = [Math.abs(x), Math.abs(y)];
  if (Math.max(across, down) < DEAD_ZONE) return [];
  const slope = hasDiagonals ? DIAGONAL_SLOPE : 1;
  return [
    ...(across >= down * slope ? [pad[x < 0 ? 0 : 2]] : []),
    ...(down > across * slope ? [pad[y < 0 ? 1 : 3]] : []),
  ];
}
