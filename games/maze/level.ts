/** The maze is a grid of cells. Rooms are where both numbers are odd, and doorways join them. */
import type { Game, Vector } from "glyphcade";
import { type Tilemap, tilemap } from "glyphcade/kit";
import { lookOf } from "./walls.ts";

export const [COLS, ROWS] = [21, 9];
export const START: Vector = { x: 1, y: 3 };
/** In the west wall, behind the player at the start. */
export const GATE: Vector = { x: 0, y: 3 };

/** Clockwise from the east, so that a heading is also a number of quarter turns. */
const STEPS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];
export const HEADINGS = [0, 1, 2, 3];

/** A map whose pixels are its cells. */
export const mapOf = (g: Game, rows: string[] | string[][]): Tilemap =>
  tilemap(rows, lookOf(g).legend, { tileWidth: 1 });

/** The cell some steps away. Any whole number is a heading. */
export function ahead({ x, y }: Vector, heading: number, steps = 1): Vector {
  const step = STEPS[heading & 3];
  return { x: x + step.x * steps, y: y + step.y * steps };
}

export const isOpen = (map: Tilemap, { x, y }: Vector): boolean => map.blockingAt(x, y) === "none";
export const indexOf = ({ x, y }: Vector): number => y * COLS + x;

const isInside = ({ x, y }: Vector): boolean => x > 0 && y > 0 && x < COLS - 1 && y < ROWS - 1;

export const ROOMS = Array.from({ length: COLS * ROWS }, (_, at) => ({
  x: at % COLS,
  y: Math.floor(at / COLS),
})).filter(({ x, y }) => x % 2 === 1 && y % 2 === 1);

/** Digs a new maze. It has no dead end, so there is always a way round the wraith. */
export function dig(g: Game): Tilemap {
  const { random } = g;
  // Each third has its own walls, to show the player where they are.
  const wallAt = (x: number) => (x < 7 ? (random.chance(0.3) ? "B" : "s") : x < 14 ? "b" : "i");
  const cells = Array.from({ length: ROWS }, () => Array.from({ length: COLS }, (_, x): string => wallAt(x)));
  const isDug = ({ x, y }: Vector) => cells[y][x] === ".";
  const clear = ({ x, y }: Vector) => {
    cells[y][x] = ".";
  };
  const tunnel = (room: Vector, headings: number[]) => {
    clear(room);
    for (const heading of headings) {
      const next = ahead(room, heading, 2);
      if (!isInside(next) || isDug(next)) continue;
      clear(ahead(room, heading));
      tunnel(next, random.shuffle([heading, heading, ...HEADINGS]));
    }
  };
  tunnel(START, HEADINGS);
  for (const room of ROOMS) {
    const doorways = HEADINGS.map((heading) => ahead(room, heading)).filter(isInside);
    if (doorways.filter(isDug).length === 1) clear(random.pick(doorways.filter((doorway) => !isDug(doorway))));
  }
  cells[GATE.y][GATE.x] = "G";
  return mapOf(g, cells);
}

/** How many steps each open cell is from the nearest of some others, by `indexOf`. */
export function stepsFrom(map: Tilemap, ...sources: Vector[]): number[] {
  const steps: number[] = Array(COLS * ROWS).fill(Infinity);
  for (const source of sources) steps[indexOf(source)] = 0;
  const queue = [...sources];
  for (const cell of queue) {
    for (const next of HEADINGS.map((heading) => ahead(cell, heading))) {
      if (!isOpen(map, next) || steps[indexOf(next)] < Infinity) continue;
      steps[indexOf(next)] = steps[indexOf(cell)] + 1;
      queue.push(next);
    }
  }
  return steps;
}

/** The room that is the longest walk from all of some cells. */
export function furthestFrom(map: Tilemap, ...cells: Vector[]): Vector {
  const steps = stepsFrom(map, ...cells);
  return ROOMS.reduce((best, room) => (steps[indexOf(room)] > steps[indexOf(best)] ? room : best));
}
