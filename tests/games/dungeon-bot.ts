import { distance, findAt, indexOf, isOpen } from "../../games/dungeon/level.ts";
import { monstersInSight } from "../../games/dungeon/rules.ts";

export const STEPS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

const around = ({ x, y }) => Object.entries(STEPS).map(([key, way]) => ({ key, x: x + way.x, y: y + way.y }));

/** The first key of a shortest walk over known ground to a wanted place. It keeps off the stairs on the way. */
function towards({ hero, level }, isWanted, limit = Infinity) {
  const queue = around(hero).map((place) => ({ ...place, steps: 1 }));
  const visited = new Set([indexOf(level, hero)]);
  for (const place of queue) {
    const at = indexOf(level, place);
    if (visited.has(at) || !level.seen[at] || !isOpen(level, place) || place.steps > limit) continue;
    visited.add(at);
    if (isWanted(place)) return place.key;
    if (level.stairs && distance(level.stairs, place) === 0) continue;
    queue.push(...around(place).map((next) => ({ ...next, key: place.key, steps: place.steps + 1 })));
  }
}

/** The key that a plain player would press, knowing only what the screen has shown. A careless one uses no items. */
export function nextKey(g, { isCareless = false } = {}) {
  const { run } = g.state;
  const { hero, level, pack } = run;
  const has = (kind) => !isCareless && pack.includes(kind);
  const awake = monstersInSight(g).filter(({ isAwake }) => isAwake);
  const near = awake.filter((monster) => distance(monster, hero) === 1).sort((a, b) => a.health - b.health);
  const isSafe = (place) => isOpen(level, place) && !findAt([...level.flames, ...level.monsters], place);
  const isWeak = hero.health < hero.maxHealth * 0.4;

  const dodge = findAt(level.flames, hero) && around(hero).find(isSafe);
  if (dodge) return dodge.key;
  if (isWeak && has("potion")) return "1";
  if (hero.oil < 100 && has("oil flask")) return "2";
  if (has("firebomb") && (awake.length > 2 || (near.length > 0 && (isWeak || near[0].kind === "wyrm")))) return "3";
  if (isWeak && near.length > 0 && has("blink scroll")) return "4";
  if (near.length > 0) return around(hero).find((place) => distance(place, near[0]) === 0).key;
  if (level.flames.length > 0 || awake.some((monster) => distance(monster, hero) === 2)) return " ";

  const prizes = [...level.items, ...level.braziers.filter(({ isLit }) => !isLit)];
  const goal = level.stairs ?? level.monsters.find(({ kind }) => kind === "wyrm");
  const toGoal = () => goal && towards(run, (place) => distance(place, goal) === 0);
  return (
    towards(run, (place) => findAt(prizes, place)) ??
    (hero.oil < 80 ? toGoal() : undefined) ??
    towards(run, (place) => around(place).some((next) => !level.seen[indexOf(level, next)])) ??
    toGoal() ??
    " "
  );
}
