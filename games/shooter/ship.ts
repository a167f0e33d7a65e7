/** The player's ship, and what happens when things meet. */
import { clamp, type Entity, Position, Sprite, Velocity } from "glyphcade";
import { burst, Collider, camera, collide, flash, playClip, playSound, trail, tween } from "glyphcade/kit";
import { bolt, clips, sounds, sparks } from "./assets.ts";
import { centreOf, clearBullets, damage, explode } from "./foes.ts";
import { announce, Bolt, Boss, Bullet, Foe, FULL, Gift, HEIGHT, type Reef, Ship, TOP, WIDTH } from "./state.ts";

const SPEED = 38;
/** For each level of power, each gun's height on the ship and the climb of its shots. */
// biome-ignore format: one level to a line
const GUNS = [
  [[2, 0]],
  [[1, 0], [3, 0]],
  [[2, 0], [1, -10], [3, 10]],
  [[1, 0], [3, 0], [0, -16], [4, 16]],
];
const GIFTS = [
  { stat: "power", notice: "More guns" },
  { stat: "shields", notice: "Shield" },
  { stat: "bombs", notice: "Bomb" },
] as const;

export function launchShip(g: Reef) {
  // Only the cockpit can be hit, which is what makes a screen full of bullets fair.
  const ship = g.spawn(Ship(), Position({ x: 8, y: 22 }), Collider({ x: 2.5, y: 2, width: 1, height: 1 }));
  trail(g, sparks.exhaust, playClip(ship, clips.ship), { offset: { x: -3 } });
}

export function fly(g: Reef) {
  g.each([Position, Ship], (at, _, ship) => {
    at.x = clamp(at.x + g.input.axis("across") * SPEED * g.dt, 0, WIDTH - 7);
    at.y = clamp(at.y + g.input.axis("down") * SPEED * g.dt, TOP, HEIGHT - 5);
    // The guns fire by themselves: many terminals cannot report two keys held at once.
    if (g.every(0.16)) shoot(g, at.x + 5, at.y);
    if (g.input.pressed("bomb") && g.state.bombs > 0) dropBomb(g, ship);
  });
}

function shoot(g: Reef, x: number, y: number) {
  playSound(g, sounds.shot);
  for (const [height, climb] of GUNS[g.state.power - 1]) {
    g.spawn(Bolt(), Position({ x, y: y + height }), Velocity({ x: 90, y: climb }), Sprite(bolt, { z: -1 }));
  }
}

function dropBomb(g: Reef, ship: Entity) {
  g.state.bombs--;
  playSound(g, sounds.bomb);
  burst(g, sparks.ring, ship);
  flash(g, { color: "#80e0ff", amount: 0.4 });
  clearBullets(g);
  for (const foe of g.query(Foe)) damage(g, foe, 12);
}

function hurt(g: Reef, ship: Entity) {
  const status = ship.get(Ship);
  if (status.isSafe || g.first(Boss)?.has(Foe) === false) return;
  status.isSafe = true;
  playSound(g, sounds.hurt);
  explode(g, centreOf(ship));
  flash(g, { color: "red", amount: 0.3 });
  camera(g).shake(2);
  clearBullets(g);
  const done = () => (status.isSafe = false);
  tween(g, ship.get(Sprite), { alpha: 0.15 }, { seconds: 0.12, yoyo: true, plays: 8, done });
  if (--g.state.shields > 0) return;
  burst(g, sparks.firework, ship);
  ship.destroy();
  g.after(1.5, () => g.scenes.push("lost"));
}

function collect(g: Reef, gift: Entity) {
  const { stat, notice } = GIFTS[gift.get(Gift).kind];
  g.state[stat] = Math.min(FULL[stat], g.state[stat] + 1);
  g.state.score += 500;
  announce(g, notice);
  playSound(g, sounds.gift);
  burst(g, sparks.glitter, gift, { count: 20 });
  gift.destroy();
}

export function meet(g: Reef) {
  collide(g, Bolt, Foe, (shot, foe) => {
    burst(g, sparks.hit, shot);
    shot.destroy();
    damage(g, foe, 1);
  });
  collide(g, Ship, Bullet, (ship) => hurt(g, ship));
  collide(g, Ship, Foe, (ship) => hurt(g, ship));
  collide(g, Ship, Gift, (_, gift) => collect(g, gift));
}

/** Gifts steer for the ship, so that catching one takes no fine flying. */
export function attractGifts(g: Reef) {
  g.each([Ship, Position], (_, ship) =>
    g.each([Gift, Position, Velocity], (_, at, velocity) => {
      velocity.x = clamp(4 * (ship.x - at.x), -22, 22);
      velocity.y = clamp(4 * (ship.y - at.y), -22, 22);
    }),
  );
}

/** Destroys whatever has left the picture. Foes come in from the right edge. */
export function sweepUp(g: Reef) {
  g.each([Position, Velocity], ({ x, y }, _, entity) => {
    if (x < -8 || x > WIDTH + (entity.has(Bolt) ? -4 : 0) || y < -2 || y > HEIGHT) entity.destroy();
  });
}
