import type { KeyEvent } from "../core/input-event.ts";
import { type Actions, type Binding, bindingsOf } from "./actions.ts";
import { namesOf } from "./key-names.ts";

/** The usual groups of direction keys, each as left, right, up, down. Opposites differ in the lowest bit. */
const PADS = [
  ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
  ["a", "d", "w", "s"],
  ["h", "l", "k", "j"],
];
const UP = 2;

/** What a key does in a game, as far as guessing at holds goes. */
export interface KeyRole {
  legacy: NonNullable<Binding["legacy"]>;
  tapMs: number;
  /** The directions that it stands for, as numbers. Opposites differ in the lowest bit. */
  directions: number[];
  /** The groups of direction keys that it belongs to. */
  pads: number[];
  /** Whether it is on an axis and does nothing else. */
  onlySteers: boolean;
  /** Whether it is a pad's up key, which in many games jumps. */
  isUp: boolean;
}

/** Works out keys' roles from a game's actions, and from custom where those are silent. */
export function keyRoles(actions: Actions | undefined): (event: KeyEvent) => KeyRole {
  const bindings = bindingsOf(actions);
  return (event) => {
    const names = namesOf(event);
    const isIn = (keys: readonly string[]): boolean => keys.some((key) => names.includes(key));
    const own = bindings.filter((binding) => binding.sides.some(isIn));
    const axes = own.filter((binding) => binding.sides.length === 2);
    // A key shares the direction of any arrow that does the same thing.
    const peers = own.flatMap((binding) => binding.sides.filter(isIn).flat());
    const aliases = [...names, ...peers.filter((key) => PADS[0].includes(key))];
    const places = PADS.flat().flatMap((key, place) => (aliases.includes(key) ? [place] : []));
    const sides = axes.map((axis) => 4 * PADS.length + 2 * bindings.indexOf(axis) + +isIn(axis.sides[1]));
    const chooser = own.find((binding) => binding.legacy);
    return {
      legacy: chooser?.legacy ?? "hold",
      tapMs: chooser?.tapMs ?? 0,
      // What a game says of a key outranks custom: J and L may be opposites, and K and J not.
      directions: sides.length > 0 ? sides : places,
      pads: places.map((place) => place >> 2),
      onlySteers: axes.length > 0 && axes.length === own.length,
      isUp: places.some((place) => place % 4 === UP),
    };
  };
}

/** Whether two keys pull in opposite directions. */
export function areOpposite(a: KeyRole, b: KeyRole): boolean {
  return a.directions.some((direction) => b.directions.includes(direction ^ 1));
}

/** Whether two keys are under one hand's fingers, where going from one to the other is usually a turn. */
export function sharePad(a: KeyRole, b: KeyRole): boolean {
  return a.pads.some((pad) => b.pads.includes(pad));
}
