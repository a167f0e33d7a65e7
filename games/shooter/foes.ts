/** What each foe does, from the moment it is spawned, and the waves that they come in. */
import { atan2, type Clip, cos, type Entity, Position, Sprite, sin, type Vector, Velocity } from "glyphcade";
import {
  boxOf,
  burst,
  Collider,
  camera,
  fadeOut,
  flashSprite,
  lighting,
  playClip,
  playMusic,
  playSound,
  stopMusic,
  tween,
} from "glyphcade/kit";
import { anglerClip, bossTheme, clips, giftIcons, goldfishClip, orb, seed, sounds, sparks } from "./assets.ts";
import { announce, Boss, Bullet, Foe, Gift, HEIGHT, type Reef, Ship, TOP, WIDTH } from "./state.ts";

const TURN = 2 * Math.PI;
const SWAY = { ease: "inOutSine", yoyo: true, plays: Infinity } as const;

export function centreOf(entity: Entity): Vector {
  const { x, y, width, height } = boxOf(entity);
  return { x: x + width / 2, y: y + height / 2 };
}

/** The direction from a foe to the ship. */
function aim(g: Reef, foe: Entity): number {
  const [from, to] = [centreOf(foe), centreOf(g.first(Ship) ?? foe)];
  return atan2(to.y - from.y, to.x - from.x);
}

/** Fires a fan of bullets, which is a ring if `spread` is a whole turn. */
function fire(g: Reef, from: Vector, { angle = Math.PI, count = 1, spread = TURN, speed = 18, image = orb }) {
  for (let index = 0; index < count; index++) {
    const way = angle + (spread * (index - (count - 1) / 2)) / count;
    const velocity = Velocity({ x: cos(way) * speed, y: sin(way) * speed });
    g.spawn(Bullet(), Position(from), velocity, Sprite(image, { z: 2 }));
  }
}

/** Calls `attack` again and again, with a count of its calls, for as long as a foe can be hurt. */
function repeat(g: Reef, foe: Entity, seconds: number, attack: (volley: number) => void, volley = 0) {
  g.after(seconds, () => {
    if (!foe.has(Foe)) return;
    attack(volley);
    repeat(g, foe, seconds, attack, volley + 1);
  });
}

function spawn(g: Reef, clip: Clip, y: number, speed: number, health: number, gift = -1): Entity {
  const foe = Foe({ health, fullHealth: health, worth: 50 * health, gift });
  return playClip(g.spawn(foe, Position({ x: WIDTH, y }), Velocity({ x: -speed })), clip);
}

function minnow(g: Reef, y: number) {
  const foe = spawn(g, clips.minnow, y, 24, 1);
  tween(g, foe.get(Position), { y: y + (y < HEIGHT / 2 ? 12 : -12) }, { ...SWAY, seconds: 1, owner: foe });
}

function ray(g: Reef, y: number) {
  const foe = spawn(g, clips.ray, y, 45, 3);
  tween(g, foe.get(Velocity), { x: 0 }, { seconds: 1 });
  tween(g, foe.get(Velocity), { x: -70 }, { delay: 2.2, seconds: 0.8, ease: "inBack" });
  repeat(
    g,
    foe,
    1.3,
    (volley) => volley === 0 && fire(g, centreOf(foe), { angle: aim(g, foe), count: 3, spread: 1.1, speed: 22 }),
  );
}

function jelly(g: Reef, y: number) {
  const foe = spawn(g, clips.jelly, y, 7, 16);
  tween(g, foe.get(Position), { y: y - 4 }, { ...SWAY, seconds: 0.7, owner: foe });
  repeat(g, foe, 1.5, (volley) => fire(g, centreOf(foe), { angle: volley, count: 24, speed: 12, image: seed }));
}

function urchin(g: Reef, y: number) {
  const foe = spawn(g, clips.urchin, y, 30, 40);
  tween(g, foe.get(Velocity), { x: -4 }, { seconds: 1.5 });
  repeat(g, foe, 0.2, (volley) => fire(g, centreOf(foe), { angle: volley * 0.16, count: 4, speed: 14, image: seed }));
}

const goldfish = (gift: number) => (g: Reef, y: number) => void spawn(g, goldfishClip, y, 14, 1, gift);
const [power, shield, bomb] = [goldfish(0), goldfish(1), goldfish(2)];

/** The boss. It has one attack for each of the first two thirds of its health, and then uses both. */
function angler(g: Reef, y: number) {
  const boss = spawn(g, anglerClip, y, 0, 700).add(Boss(), Collider({ x: 2, y: 4, width: 22, height: 15 }));
  const at = boss.get(Position);
  const lure = () => ({ x: at.x + 2, y: at.y + 1 });
  const mouth = () => ({ x: at.x + 4, y: at.y + 13 });
  const phase = () => 3 - Math.ceil((3 * boss.get(Foe).health) / boss.get(Foe).fullHealth);
  playSound(g, sounds.alarm);
  playMusic(g, bossTheme);
  tween(g, at, { x: WIDTH - 28 }, { seconds: 2.5 });
  tween(g, at, { y: HEIGHT - 24 }, { ...SWAY, seconds: 3.5, owner: boss });
  g.after(1.5, () => {
    repeat(
      g,
      boss,
      1.8,
      () => phase() !== 1 && fire(g, mouth(), { angle: aim(g, boss), count: 5, spread: 1.8, speed: 20 }),
    );
    repeat(g, boss, 0.12, (volley) => {
      if (phase() !== 1 && volley % 16 === 8) fire(g, lure(), { angle: volley, count: 44, speed: 12, image: seed });
      if (phase() > 0) fire(g, lure(), { angle: 1.2 * sin(volley / 14), count: 7, speed: 12, image: seed });
    });
    repeat(g, boss, 11, () => shield(g, g.random.int(8, HEIGHT - 10)));
  });
}

/** Each squad is the second at which it starts, its kind, and the height of each of its foes. */
type Squad = [second: number, kind: (g: Reef, y: number) => void, ...heights: number[]];
const school = (second: number, y: number): Squad => [second, minnow, y, y, y, y, y, y];

// biome-ignore format: one wave to a line or two
export const WAVES: { name: string; squads: Squad[] }[] = [
  { name: "The shallows", squads: [school(0, 14), school(3, 34), [5, power, 22], school(6, 6), school(8, 40)] },
  { name: "Ray alley", squads: [[0, ray, 10, 22, 34], school(3, 18), [5, ray, 38, 28, 18, 8], [7, bomb, 30],
    school(8, 30), [10, ray, 6, 40, 23]] },
  { name: "The bloom", squads: [[0, jelly, 14, 36], [2, power, 24], school(4, 8), [7, jelly, 10, 26, 41],
    school(10, 38), [11, shield, 20]] },
  { name: "Urchin beds", squads: [[0, urchin, 22], school(3, 40), [5, power, 12], [7, urchin, 10, 36],
    [11, ray, 16, 30], school(13, 16)] },
  { name: "The deep", squads: [[0, jelly, 10, 40], [1, urchin, 23], school(4, 6), school(5, 40), [7, bomb, 16],
    [8, ray, 8, 18, 28, 38], [11, urchin, 12, 34], [12, jelly, 25], [14, shield, 30]] },
  { name: "Something is hungry", squads: [[0, angler, TOP + 3]] },
];

/** Starts the next wave, and the one after it once that is beaten. */
export function nextWave(g: Reef) {
  const { name, squads } = WAVES[g.state.wave++];
  let last = 0;
  announce(g, name);
  for (const [second, kind, ...heights] of squads) {
    for (const [index, y] of heights.entries()) {
      g.after(1.5 + second + index / 3, () => kind(g, y));
      last = Math.max(last, 1.5 + second + index / 3);
    }
  }
  const check = () => (g.count(Foe) === 0 ? nextWave(g) : g.after(0.5, check));
  if (g.state.wave < WAVES.length) g.after(last + 1, check);
}

export function explode(g: Reef, at: Vector) {
  burst(g, sparks.blast, at);
  lighting(g).add(at, { radius: 18, color: "orange", strength: 2, seconds: 0.4 });
  playSound(g, sounds.kill);
}

/** Turns every bullet into harmless glitter. */
export function clearBullets(g: Reef) {
  for (const bullet of g.query(Bullet)) {
    burst(g, sparks.glitter, bullet, { count: 1 });
    bullet.destroy();
  }
}

export function damage(g: Reef, foe: Entity, amount: number) {
  if (!foe.has(Foe)) return;
  const stats = foe.get(Foe);
  stats.health -= amount;
  flashSprite(g, foe, { amount: foe.has(Boss) ? 0.2 : 0.9 });
  if (stats.health > 0) return;
  g.state.score += stats.worth;
  if (foe.has(Boss)) return sink(g, foe.remove(Foe));
  if (stats.gift >= 0) {
    g.spawn(
      Gift({ kind: stats.gift }),
      Position(foe.get(Position)),
      Velocity({ x: -12 }),
      Sprite(giftIcons[stats.gift]),
    );
  }
  explode(g, centreOf(foe));
  foe.destroy();
}

/** The boss's end, and so the game's. */
function sink(g: Reef, boss: Entity) {
  stopMusic(g);
  clearBullets(g);
  camera(g).shake(2, 3);
  tween(g, boss.get(Position), { y: HEIGHT - 16 }, { seconds: 3, ease: "inQuad" });
  for (let blast = 0; blast < 24; blast++) {
    g.after(blast / 8, () => {
      const { x, y } = centreOf(boss);
      explode(g, { x: x + g.random.int(-11, 11), y: y + g.random.int(-8, 8) });
    });
  }
  g.after(2, () => fadeOut(g, { color: "white", seconds: 1, done: () => g.scenes.go("won") }));
}
