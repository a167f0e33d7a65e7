import type { Game, Vector } from "glyphcade";
import { START } from "./level.ts";

export const EMBERS = 5;
export const LIVES = 3;

/** Someone who follows the corridors: `progress` of the way from the middle of `cell` to the next one ahead. */
export interface Walker {
  cell: Vector;
  /** Quarter turns clockwise from the east. */
  heading: number;
  progress: number;
}

export const newRound = () => ({
  /** `turn` is the turn to take at the next chance: -1 left, 1 right, or 0. */
  player: { cell: START, heading: 0, progress: 0, isWalking: false, turn: 0 },
  wraith: { cell: START, heading: 0, progress: 0, isHunting: false, steps: Infinity },
  embers: 0,
  lives: LIVES,
  seconds: 0,
  /** The best time before this round, or 0. */
  best: 0,
  /** Which cells are on the minimap, by `indexOf`. */
  seen: [] as boolean[],
  news: { text: "", color: "white", time: -Infinity },
});

export type Maze = Game<ReturnType<typeof newRound>>;

/** Shows a message, with a flash of its colour. */
export function announce(g: Maze, text: string, color: string): void {
  g.state.news = { text, color, time: g.time };
}
