/** One turn: the hero steps, waits or uses an item, and then the monsters act. */
import { component, type Random, type Vector } from "glyphcade";
import { playSound, sound } from "glyphcade/kit";
import { distance, findAt, findPath, indexOf, isOpen, newLevel, placesOf } from "./level.ts";
import { look } from "./sight.ts";
import { CARRIED, type Carried, type Dungeon, FULL_OIL, ITEMS, MONSTERS, type Monster, type Run } from "./things.ts";

const [GOOD, BAD, PLAIN] = ["#ffd860", "#ff7060", "#e8e0d0"];
const SOUNDS = {
  hit: sound("hit"),
  hurt: sound("hurt"),
  find: sound("coin", { volume: 0.2 }),
  magic: sound("powerup"),
  fire: sound("explosion", { volume: 0.5 }),
  stairs: sound("step", { steps: [0, -4, -8, -12], duration: 0.5, volume: 0.5 }),
};

/** A number that shows for a moment over whoever was hurt. */
export const Wound = component({ x: 0, y: 0, amount: 0, isHero: false });

export function newRun(random: Random): Run {
  const level = newLevel(random, 1);
  const hero = { ...level.start, health: 20, maxHealth: 20, attack: 4, armour: 0, oil: FULL_OIL };
  const log = [
    { text: "Find the stairs (>>) while your oil lasts. Walk into things to take or fight.", color: GOOD, turn: 0 },
  ];
  return { depth: 1, turn: 0, score: 0, hero, pack: ["potion"], level, log, outcome: "playing" };
}

/** Works out what is in sight, and remembers it. */
export function lookAround({ state }: Dungeon) {
  state.sight = look(state.run);
  for (const at of state.sight.keys()) state.run.level.seen[at] = 1;
}

export const countOf = ({ pack }: Run, kind: Carried) => pack.filter((each) => each === kind).length;

export const monstersInSight = ({ state: { run, sight } }: Dungeon) =>
  run.level.monsters.filter((monster) => sight.has(indexOf(run.level, monster)));

/** Steps, or attacks what is in the way. No step at all waits a turn; walking into a wall takes none. */
export function step(g: Dungeon, way: Vector) {
  const { run } = g.state;
  const { hero, level } = run;
  const place = { x: hero.x + way.x, y: hero.y + way.y };
  if (!isOpen(level, place)) return;
  run.turn++;
  const monster = findAt(level.monsters, place);
  if (monster) strike(g, monster, (hero.attack + g.random.int(-1, 1)) * (monster.isAwake ? 1 : 2));
  else if (arrive(g, place) === "gone") return lookAround(g);
  endTurn(g);
}

export function use(g: Dungeon, kind: Carried) {
  const { run } = g.state;
  const { hero, level, pack } = run;
  if (!pack.includes(kind)) return say(g, `You have no ${kind}.`);
  if (kind === "firebomb" && monstersInSight(g).length === 0) return say(g, "There is nothing to throw it at.");
  run.turn++;
  pack.splice(pack.indexOf(kind), 1);
  say(g, `You use the ${kind}.`, GOOD);
  playSound(g, kind === "firebomb" ? SOUNDS.fire : SOUNDS.magic);
  if (kind === "potion") heal(run, Math.ceil(hero.maxHealth / 2));
  if (kind === "oil flask") hero.oil = Math.min(FULL_OIL, hero.oil + FULL_OIL / 2);
  if (kind === "firebomb") for (const monster of monstersInSight(g)) strike(g, monster, 8 + 2 * run.depth);
  if (kind === "blink scroll") {
    const safety = (place: Vector) =>
      Math.min(distance(place, hero), ...level.monsters.map((m) => 3 * distance(m, place)));
    Object.assign(hero, placesOf(level, /[^#]/g).sort((a, b) => safety(b) - safety(a))[0]);
    for (const monster of level.monsters) monster.isAwake = false;
    level.flames = [];
  }
  endTurn(g);
}

function say({ state: { run } }: Dungeon, text: string, color = PLAIN) {
  run.log = [...run.log.slice(-19), { text, color, turn: run.turn }];
}

function heal({ hero }: Run, amount: number) {
  hero.health = Math.min(hero.maxHealth, hero.health + amount);
}

function wound(g: Dungeon, victim: Vector & { health: number }, amount: number) {
  const isHero = victim === g.state.run.hero;
  victim.health = Math.max(0, victim.health - amount);
  playSound(g, isHero ? SOUNDS.hurt : SOUNDS.hit);
  const entity = g.spawn(Wound({ x: victim.x, y: victim.y, amount, isHero }));
  g.after(0.2, () => entity.destroy());
}

function arrive(g: Dungeon, place: Vector): "here" | "gone" {
  const { run } = g.state;
  const { hero, level } = run;
  Object.assign(hero, place);

  const brazier = findAt(level.braziers, place);
  if (brazier && !brazier.isLit) {
    brazier.isLit = true;
    hero.maxHealth += 2;
    heal(run, 6);
    run.score += 25;
    say(g, "You light the brazier. Its warmth makes you stronger.", GOOD);
    playSound(g, SOUNDS.magic);
  }

  const item = findAt(level.items, place);
  if (item) {
    level.items.splice(level.items.indexOf(item), 1);
    const carried = CARRIED.find((kind) => kind === item.kind);
    if (carried) run.pack.push(carried);
    if (item.kind === "gold") run.score += 20 * run.depth;
    if (item.kind === "blade") hero.attack++;
    if (item.kind === "mail") hero.armour++;
    if (item.kind === "ember") Object.assign(run, { outcome: "won", score: run.score + 1000 + 10 * hero.health });
    say(
      g,
      carried ? `You take the ${carried}. Press ${CARRIED.indexOf(carried) + 1} to use it.` : ITEMS[item.kind].about,
      GOOD,
    );
    playSound(g, SOUNDS.find);
  }

  if (!level.stairs || distance(level.stairs, place) > 0) return run.outcome === "won" ? "gone" : "here";
  run.level = newLevel(g.random, ++run.depth);
  run.score += 100;
  Object.assign(hero, run.level.start);
  say(g, run.level.stairs ? `You go down to floor ${run.depth}.` : "The air is hot. The wyrm is on this floor.", GOOD);
  playSound(g, SOUNDS.stairs);
  return "gone";
}

function strike(g: Dungeon, monster: Monster, amount: number) {
  const { run } = g.state;
  const { kind, x, y } = monster;
  wound(g, monster, amount);
  say(g, `You ${monster.health > 0 ? "hit" : "kill"} the ${monster.isAwake ? "" : "sleeping "}${kind}.`);
  monster.isAwake = true;
  if (monster.health > 0) return;
  run.level.monsters.splice(run.level.monsters.indexOf(monster), 1);
  run.score += MONSTERS[kind].health;
  if (kind !== "wyrm") return;
  run.level.items.unshift({ x, y, kind: "ember" });
  run.level.flames = [];
  say(g, "The Ember (*) rolls from its jaws!", GOOD);
}

function hurtHero(g: Dungeon, cause: string, amount: number) {
  if (g.state.run.outcome === "dead") return;
  wound(g, g.state.run.hero, amount);
  if (g.state.run.hero.health === 0) g.state.run.outcome = "dead";
  say(g, `${cause} you for ${amount}.`, BAD);
}

function endTurn(g: Dungeon) {
  const { run } = g.state;
  const { hero, level, turn } = run;
  if (hero.oil === 50) say(g, "Your lantern gutters. It needs oil (&).", BAD);
  hero.oil = Math.max(0, hero.oil - 1);
  if (turn % 10 === 0 && hero.oil > 0) heal(run, 1);
  if (turn % 10 === 0 && hero.oil === 0) hurtHero(g, "The dark bites", 1);

  lookAround(g);
  for (const monster of level.monsters.filter(({ isAwake }) => isAwake)) {
    const { speed } = MONSTERS[monster.kind];
    for (let acts = Math.floor((speed + (turn % 2)) / 2); acts > 0; acts--) hunt(g, monster);
  }
  for (const monster of monstersInSight(g)) monster.isAwake ||= g.random.chance(0.3);
  lookAround(g);
}

function hunt(g: Dungeon, monster: Monster) {
  const { hero, level, turn } = g.state.run;
  if (monster.kind === "wyrm" && level.flames.length > 0) {
    if (findAt(level.flames, hero)) hurtHero(g, "The wyrm's breath burns", 16);
    playSound(g, SOUNDS.fire);
    level.flames = [];
    return;
  }
  const path = findPath(monster, hero, (place) => isOpen(level, place));
  if (monster.kind === "wyrm" && turn % 4 === 0 && path.length <= 6 && monstersInSight(g).includes(monster)) {
    level.flames = path;
    say(g, "The wyrm draws breath. Step out of the flames (^)!", GOOD);
  } else if (path.length === 1) {
    const blow = g.random.int(MONSTERS[monster.kind].attack / 2, MONSTERS[monster.kind].attack);
    const isMoth = monster.kind === "oil moth";
    if (isMoth) hero.oil = Math.max(0, hero.oil - 12);
    const cause = isMoth ? "The moth sips your oil and bites" : `The ${monster.kind} hits`;
    hurtHero(g, cause, Math.max(1, blow - g.random.int(0, hero.armour)));
  } else if (path.length > 20) monster.isAwake = false;
  else if (path.length > 0 && !findAt(level.monsters, path[0])) Object.assign(monster, path[0]);
}
