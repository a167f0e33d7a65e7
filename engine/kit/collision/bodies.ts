import { component } from "../../ecs/component.ts";
import type { Game } from "../../game/game.ts";
import { Position, Velocity } from "../../game/stock.ts";
import { sceneMap } from "../tilemap/scene-map.ts";
import { boxOf } from "./collider.ts";
import { sweep } from "./tiles.ts";

/** Makes `moveBodies` move an entity against the scene's map. It takes the place of `Velocity`. */
export const Body = component({
  /** Pixels a second. A wall sets the part that runs into it to 0. */
  vx: 0,
  vy: 0,
  /** Added to `vy` each second, until that reaches `maxFall`. */
  gravity: 0,
  maxFall: Infinity,
  /** While true, it falls through one-way tiles. */
  dropThrough: false,
  /** The side that the last move stopped: -1 left, 1 right, or 0. */
  hitX: 0,
  /** -1 top, 1 bottom, or 0. */
  hitY: 0,
  /** Whether the last move ended on a floor. */
  onGround: false,
});

/** A system: applies gravity to each body, and sweeps its box against the map that `useMap` gave the scene. */
export function moveBodies<State>(g: Game<State>): void {
  if (g.count(Body, Velocity) > 0) {
    throw new Error("Cannot move a Body that also has a Velocity, which ignores walls: set the body's vx and vy");
  }
  const map = sceneMap(g);
  g.each([Position, Body], (position, body, entity) => {
    if (body.gravity !== 0) body.vy = Math.min(body.vy + body.gravity * g.dt, body.maxFall);
    const box = boxOf(entity);
    const { x, y, hitX, hitY } = sweep(map, box, body.vx * g.dt, body.vy * g.dt, body.dropThrough);
    position.x = tidy(position.x + (x - box.x));
    position.y = tidy(position.y + (y - box.y));
    body.hitX = hitX;
    body.hitY = hitY;
    body.onGround = hitY > 0;
    if (hitX !== 0) body.vx = 0;
    if (hitY !== 0) body.vy = 0;
  });
}

/** Sprites are drawn rounded down, so a rounding error below a whole number would lift one off its floor. */
function tidy(position: number): number {
  const whole = Math.round(position);
  return Math.abs(position - whole) < 1e-9 ? whole : position;
}
