/** What the dungeon is made of. A run is plain data, so saving it is one call. */
import type { Game, Vector } from "glyphcade";

export const DEEPEST = 5;
/** The turns that a full lantern burns for. */
export const FULL_OIL = 300;

/** Each one lives on the floors from `from` to `to`, and acts `speed` times in every two turns. */
export const MONSTERS = {
  rat: { glyph: "r", color: "#d8b08c", health: 5, attack: 2, speed: 2, from: 1, to: 2 },
  bat: { glyph: "b", color: "#d090ff", health: 3, attack: 2, speed: 3, from: 1, to: 3 },
  goblin: { glyph: "g", color: "#70e050", health: 10, attack: 5, speed: 2, from: 1, to: 4 },
  "oil moth": { glyph: "m", color: "#60e8e8", health: 7, attack: 2, speed: 3, from: 2, to: 5 },
  skeleton: { glyph: "s", color: "#ffffff", health: 15, attack: 7, speed: 2, from: 3, to: 5 },
  ogre: { glyph: "O", color: "#f0d040", health: 26, attack: 13, speed: 1, from: 3, to: 5 },
  "fire imp": { glyph: "i", color: "#ffa070", health: 14, attack: 9, speed: 2, from: 4, to: 5 },
  wyrm: { glyph: "W", color: "#ff90e0", health: 110, attack: 13, speed: 2, from: 0, to: 0 },
};

export const ITEMS = {
  potion: { glyph: "!", color: "#ff6080", about: "Heals half of your health" },
  "oil flask": { glyph: "&", color: "#ffc040", about: "Fills half of the lantern" },
  firebomb: { glyph: "*", color: "#ff8030", about: "Burns all monsters in sight" },
  "blink scroll": { glyph: "?", color: "#70d0ff", about: "Takes you far from danger" },
  gold: { glyph: "$", color: "#ffe040", about: "You pocket some gold." },
  blade: { glyph: "/", color: "#e0f0ff", about: "A keener blade! You hit harder." },
  mail: { glyph: "[", color: "#e0f0ff", about: "Stouter mail! Blows hurt less." },
  ember: { glyph: "*", color: "#ffffa0", about: "You lift the Ember." },
};

/** The items that wait in the pack, in the order of their number keys. The others work at once. */
export const CARRIED = ["potion", "oil flask", "firebomb", "blink scroll"] as const;

export type Carried = (typeof CARRIED)[number];
export type Monster = Vector & { kind: keyof typeof MONSTERS; health: number; isAwake: boolean };
export type Item = Vector & { kind: keyof typeof ITEMS };

/** One floor. `tiles` has a character for each place, row by row: `#` wall, `.` floor, `"` glowing moss. */
export interface Level {
  width: number;
  height: number;
  tiles: string;
  /** 1 for each place that the hero has seen. */
  seen: number[];
  start: Vector;
  stairs: Vector | null;
  braziers: (Vector & { isLit: boolean })[];
  monsters: Monster[];
  items: Item[];
  /** Where the wyrm's breath lands on the next turn. */
  flames: Vector[];
}

export interface Run {
  depth: number;
  turn: number;
  score: number;
  hero: Vector & { health: number; maxHealth: number; attack: number; armour: number; oil: number };
  pack: Carried[];
  level: Level;
  log: { text: string; color: string; turn: number }[];
  outcome: "playing" | "won" | "dead";
}

/** The run, and what is not worth saving: the light on each place in sight, and the way to a clicked place. */
export type State = { run: Run; sight: Map<number, number>; route: Vector[] };
export type Dungeon = Game<State>;
