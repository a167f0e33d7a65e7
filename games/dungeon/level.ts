/** Making a floor, and finding the way about it. */
import type { Random, Vector } from "glyphcade";
import { Map as Maps, Path, RNG } from "rot-js";
import { DEEPEST, type Item, type Level, MONSTERS, type Monster } from "./things.ts";

const KINDS: Monster["kind"][] = ["rat", "bat", "goblin", "oil moth", "skeleton", "ogre", "fire imp"];
const ON_EVERY_FLOOR: Item["kind"][] = ["blade", "mail", "potion", "oil flask", "gold", "gold", "gold"];
const LUCKY_FINDS: Item["kind"][] = ["potion", "oil flask", "firebomb", "firebomb", "blink scroll"];

export const distance = (a: Vector, b: Vector) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
export const indexOf = (level: Level, { x, y }: Vector) => y * level.width + x;
export const placeAt = ({ width }: Level, index: number) => ({ x: index % width, y: Math.floor(index / width) });
export const findAt = <Thing extends Vector>(things: Thing[], place: Vector) =>
  things.find((thing) => distance(thing, place) === 0);
export const isOpen = (level: Level, { x, y }: Vector) =>
  x >= 0 && y >= 0 && x < level.width && y < level.height && level.tiles[y * level.width + x] !== "#";

/** Every place whose tile matches. */
export const placesOf = (level: Level, tile: RegExp) =>
  Array.from(level.tiles.matchAll(tile), ({ index }) => placeAt(level, index));

/** The steps of a shortest walk, or none if there is no way. */
export function findPath(from: Vector, to: Vector, canEnter: (place: Vector) => boolean): Vector[] {
  const steps: Vector[] = [];
  const search = new Path.AStar(to.x, to.y, (x, y) => canEnter({ x, y }), { topology: 4 });
  search.compute(from.x, from.y, (x, y) => steps.push({ x, y }));
  return steps.slice(1);
}

/** Rooms on odd floors and caves on even ones. */
function dig(random: Random, depth: number, width: number, height: number): string[] {
  // rot-js has one global random stream. Seeding it from the game's keeps runs repeatable.
  RNG.setSeed(random.int(1, 1e9));
  const tiles: string[] = Array(width * height).fill("#");
  if (depth % 2 === 1) {
    // A time limit would make the map depend on the machine's speed.
    const rooms = new Maps.Digger(width, height, {
      roomWidth: [4, 9],
      roomHeight: [4, 7],
      dugPercentage: 0.35,
      timeLimit: Infinity,
    });
    rooms.create((x, y, isWall) => (tiles[y * width + x] = isWall ? "#" : "."));
  } else {
    const caves = new Maps.Cellular(width - 2, height - 2).randomize(0.48);
    for (let pass = 0; pass < 4; pass++) caves.create();
    caves.connect((x, y, isFloor) => (tiles[(y + 1) * width + x + 1] = isFloor ? "." : "#"), 1);
  }
  return tiles.map((tile) => (tile === "." && random.chance(depth % 2 === 1 ? 0.008 : 0.025) ? '"' : tile));
}

export function newLevel(random: Random, depth: number): Level {
  const [width, height] = [33 + 4 * depth, 19 + 2 * depth];
  const tiles = dig(random, depth, width, height).join("");
  const level: Level = {
    width,
    height,
    tiles,
    seen: Array(tiles.length).fill(0),
    start: { x: 0, y: 0 },
    stairs: null,
    braziers: [],
    monsters: [],
    items: [],
    flames: [],
  };

  // Things stand clear of the walls where they can, so that none hides in a corridor.
  const isRoomy = ({ x, y }: Vector) =>
    [-1, 1].every((d) => isOpen(level, { x: x + d, y }) && isOpen(level, { x, y: y + d }));
  const [start, ...spots] = random.shuffle(placesOf(level, /[^#]/g)).sort((a, b) => +isRoomy(b) - +isRoomy(a));
  const take = (fits: (spot: Vector) => boolean) => spots.splice(Math.max(0, spots.findIndex(fits)), 1)[0];
  const spawn = (kind: Monster["kind"], place: Vector) =>
    level.monsters.push({ ...place, kind, health: MONSTERS[kind].health, isAwake: false });

  level.start = start;
  const furthest = Math.max(...spots.filter(isRoomy).map((spot) => distance(spot, start)));
  const goal = take((spot) => distance(spot, start) >= furthest);
  if (depth < DEEPEST) level.stairs = goal;
  else spawn("wyrm", goal);

  for (let count = 0; count < 3; count++) {
    const place = take((spot) => level.braziers.every((other) => distance(other, spot) > 12));
    level.braziers.push({ ...place, isLit: false });
  }
  for (const kind of [...ON_EVERY_FLOOR, random.pick(LUCKY_FINDS), random.pick(LUCKY_FINDS)]) {
    level.items.push({ ...take(() => true), kind });
  }
  const natives = KINDS.filter((kind) => MONSTERS[kind].from <= depth && depth <= MONSTERS[kind].to);
  for (let count = 0; count < 6 + 2 * depth; count++) {
    spawn(
      random.pick(natives),
      take((spot) => distance(spot, start) > 8),
    );
  }
  return level;
}
