import { type Component, component, type Entity, Position, Sprite, sin } from "glyphcade";
import {
  Body,
  boxOf,
  burst,
  Collider,
  collide,
  fadeOut,
  type MapObject,
  playClip,
  playSound,
  sceneMap,
  trail,
} from "glyphcade/kit";
import { embers, levels, poses, sounds, sparks } from "./assets.ts";
import { Fox, GRAVITY, hasGroundAhead, hurt, launch, spawnFox } from "./fox.ts";
import { addScore, type Ember } from "./state.ts";

export const Enemy = component();
const Beetle = component({ direction: -1 });
const Bat = component({ x: 0, y: 0, age: 0 });
const Coin = component();
const Spring = component();
const Lantern = component();
const Beacon = component();

/** Turns an object from Tiled into an entity, by its class. Its tile says how it looks. */
export function spawnThing(g: Ember, { type, x, y, height, tile }: MapObject) {
  if (type === "fox") {
    g.state.checkpoint = { x, y };
    spawnFox(g);
  }
  if (!type || !tile) return;
  const thing = g.spawn(Position({ x, y }), Sprite(tile.image));
  if (tile.clip) playClip(thing, tile.clip);
  if (type === "coin") thing.add(Coin);
  if (type === "spring") thing.add(Spring);
  if (type === "beetle") thing.add(Enemy, Beetle, Collider({ x: 1, width: 4 }), Body({ gravity: GRAVITY }));
  if (type === "bat") thing.add(Enemy, Bat({ x, y }), Collider({ x: 2, y: 1, width: 3, height: 2 }));
  // Tall enough that no jump misses them.
  if (type === "lantern") thing.add(Lantern, Collider({ y: height - 40, height: 40 }));
  if (type === "beacon") thing.add(Beacon, Collider({ y: height - 40, height: 40 }));
}

export function moveEnemies(g: Ember) {
  g.each([Beetle, Body, Sprite], (beetle, body, sprite, entity) => {
    if (body.hitX !== 0 || !hasGroundAhead(g, entity, beetle.direction, 1)) beetle.direction *= -1;
    body.vx = 10 * beetle.direction;
    sprite.flipX = beetle.direction < 0;
  });
  g.each([Bat, Position], (bat, position) => {
    bat.age += g.dt;
    position.x = bat.x + 10 * sin(bat.age * 1.1);
    position.y = bat.y + 4 * sin(bat.age * 2.2);
  });
}

export function meetThings(g: Ember) {
  collide(g, Fox, Coin, (_, coin) => {
    burst(g, sparks, coin);
    coin.destroy();
    addScore(g, 10);
    playSound(g, sounds.coin);
  });
  collide(g, Fox, Spring, (fox) => {
    if (fox.get(Body).vy < 0) return;
    launch(fox, 140);
    playSound(g, sounds.spring);
  });
  collide(g, Fox, Lantern, (_, lantern) => {
    const { x, y } = lantern.get(Position);
    g.state.checkpoint = { x: x - 3, y: y + 1 };
    light(g, lantern, Lantern, "lit");
    playSound(g, sounds.lantern);
  });
  collide(g, Fox, Enemy, (fox, enemy) => {
    if (fox.get(Body).vy <= 0 && boxOf(fox).y + 3 > boxOf(enemy).y) return hurt(g, fox);
    burst(g, sparks, enemy, { count: 16 });
    enemy.destroy();
    launch(fox, 70);
    addScore(g, 50);
    playSound(g, sounds.stomp);
  });
  collide(g, Fox, Beacon, (fox, beacon) => {
    light(g, beacon, Beacon, "blaze");
    playClip(fox.remove(Fox), poses.idle).get(Body).vx = 0;
    addScore(g, 100 * g.state.lives);
    playSound(g, sounds.beacon);
    trail(g, embers, beacon, { offset: { y: -4 } });
    g.after(2, () => {
      if (++g.state.level === levels.length) g.scenes.push("ending");
      else fadeOut(g, { done: () => g.scenes.go("play") });
    });
  });
}

/** Sets a thing burning, with the animation of another tile, so that it is met only once. */
function light(g: Ember, thing: Entity, kind: Component, look: string) {
  const clip = sceneMap(g).tiles.find((tile) => tile?.type === look)?.clip;
  if (clip) playClip(thing, clip);
  burst(g, sparks, thing.remove(kind).remove(Collider), { count: 16 });
}
