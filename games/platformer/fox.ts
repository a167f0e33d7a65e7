import { clamp, component, type Entity, Position, type Rect, Sprite, Velocity } from "glyphcade";
import {
  Body,
  boxOf,
  burst,
  Collider,
  camera,
  playClip,
  playSound,
  raycastMap,
  sceneMap,
  tilesUnder,
} from "glyphcade/kit";
import { dust, poses, sounds, sparks } from "./assets.ts";
import { type Ember, isLegacy } from "./state.ts";

// In pixels and seconds. A full jump is 16 pixels high and 28 long.
const RUN_SPEED = 40;
const GRIP = 420;
const JUMP_SPEED = 96;
export const GRAVITY = 270;
/** A jump still works this long after leaving a ledge, and is remembered this long before landing. */
const COYOTE_TIME = 0.1;
const JUMP_BUFFER = 0.15;

export const Fox = component({
  groundY: 0,
  sinceGround: Infinity,
  sinceJumpKey: Infinity,
  isJumping: false,
  isSitting: false,
});

export function spawnFox(g: Ember) {
  const fox = g.spawn(
    Fox({ groundY: g.state.checkpoint.y }),
    Position(g.state.checkpoint),
    Sprite(poses.idle.frames[0], { z: 1 }),
    Collider({ x: 2, y: 2, width: 6, height: 5 }),
    Body({ gravity: GRAVITY, maxFall: 110 }),
  );
  aimCamera(g);
  camera(g).follow(fox, { deadZone: { width: 8, height: 2 }, lag: 0.12 });
}

/** Looks ahead, and stays level through jumps and on ledges, so that the ground stays in view. */
export function aimCamera(g: Ember) {
  g.each([Fox, Position, Body], (fox, { x, y }, body) => {
    const underfoot = tilesUnder(sceneMap(g), { x, y: y + 7, width: 10, height: 1 });
    if (body.onGround && underfoot.some(({ tile }) => tile.solid)) fox.groundY = Math.floor(y);
    Object.assign(camera(g).offset, { x: 14, y: clamp(fox.groundY - Math.floor(y), 0, 18) - 8 });
  });
}

/** Whether there is ground within `depth` pixels under an entity's front. */
export function hasGroundAhead(g: Ember, entity: Entity, direction: number, depth: number) {
  const box = boxOf(entity);
  const toe = { x: box.x + (box.width / 2) * (1 + direction), y: box.y + box.height - 1 };
  return raycastMap(sceneMap(g), toe, { x: toe.x, y: toe.y + 1 + depth }) !== undefined;
}

const touchesSpikes = (g: Ember, box: Rect) => tilesUnder(sceneMap(g), box).some(({ tile }) => tile.type === "spikes");

export function runAndJump(g: Ember) {
  g.each([Fox, Body, Sprite], (fox, body, sprite, entity) => {
    // On a legacy terminal a run can outlast its key, so Down ends it, and the fox stops short of danger.
    let direction = g.input.axis("run");
    if (g.input.pressed("stop")) fox.isSitting = isLegacy(g);
    else if (direction === 0 || g.input.pressed("steer")) fox.isSitting = false;
    const nose = { ...boxOf(entity), width: 0 };
    nose.x += 3 + 4 * direction;
    const isBrink = !hasGroundAhead(g, entity, direction, 99) || touchesSpikes(g, nose);
    if (direction !== 0) sprite.flipX = direction < 0;
    if (fox.isSitting || (isLegacy(g) && body.onGround && isBrink)) body.vx = direction = 0;
    body.vx += clamp(direction * RUN_SPEED - body.vx, -GRIP * g.dt, GRIP * g.dt);

    fox.sinceGround = body.onGround ? 0 : fox.sinceGround + g.dt;
    fox.sinceJumpKey = g.input.pressed("jump") ? 0 : fox.sinceJumpKey + g.dt;
    if (fox.sinceGround <= COYOTE_TIME && fox.sinceJumpKey <= JUMP_BUFFER) {
      launch(entity, JUMP_SPEED);
      fox.isJumping = !isLegacy(g);
      playSound(g, sounds.jump);
      burst(g, dust, entity, { offset: { y: 3 } });
    }
    // Letting go early makes a lower jump.
    if (fox.isJumping && !g.input.down("jump")) body.vy = Math.max(body.vy, -JUMP_SPEED / 2);

    const airborne = body.vy < 0 ? poses.jump : poses.fall;
    playClip(entity, !body.onGround ? airborne : direction === 0 ? poses.idle : poses.run);
  });
}

/** Throws the fox upward, for a jump, a spring or a bounce. */
export function launch(fox: Entity, speed: number) {
  Object.assign(fox.get(Fox), { sinceGround: Infinity, sinceJumpKey: Infinity, isJumping: false });
  Object.assign(fox.get(Body), { vy: -speed, onGround: false });
}

export function checkFooting(g: Ember) {
  const { width, height } = sceneMap(g).bounds;
  g.each([Position, Fox], (position, _, fox) => {
    position.x = clamp(position.x, 0, width - 10);
    // Only the paws count, and only when they are well down among the points.
    const { x, y } = boxOf(fox);
    if (y > height || touchesSpikes(g, { x: x + 2, y: y + 2, width: 2, height: 1 })) hurt(g, fox);
  });
}

/** Costs a life. The fox floats away, and comes back at the last lantern. */
export function hurt(g: Ember, fox: Entity) {
  fox.remove(Fox).remove(Body);
  playClip(fox, poses.hurt).add(Velocity({ y: -12 }));
  playSound(g, sounds.hurt);
  burst(g, sparks, fox, { count: 24 });
  camera(g).follow();
  camera(g).shake(2);
  g.state.lives--;
  g.after(1, () => {
    fox.destroy();
    if (g.state.lives > 0) spawnFox(g);
    else g.scenes.push("ending");
  });
}
