import assert from "node:assert/strict";
import { test } from "node:test";
import { defineGame, movement, Position, Sprite, sprite, Velocity } from "../../engine/index.ts";
import { applyCamera, camera, moveCamera } from "../../engine/kit.ts";
import { displayOf, idle, simulate } from "../support/simulate.ts";

/** A view of 20×20 pixels, and a hero of 2×2 whose centre is at 101, 101. */
function start(display = displayOf(20, 10)) {
  const simulation = simulate(defineGame({ update: [movement, moveCamera], draw: applyCamera }), { display });
  const g = simulation.game;
  const hero = g.spawn(Position({ x: 100, y: 100 }), Velocity(), Sprite(sprite(["##", "##"], { "#": "red" })));
  const view = camera(g);
  return { simulation, g, hero, view, corner: () => [view.view.x, view.view.y] };
}

test("a followed entity stays on one pixel of the frame at any speed", () => {
  const { simulation, hero, view } = start();
  view.follow(hero);
  Object.assign(hero.get(Velocity), { x: 37.3, y: -11.9 });
  for (let tick = 0; tick < 100; tick++) {
    idle(simulation);
    assert.equal(new Uint32Array(simulation.draw().frame.data.buffer).indexOf(0xff0000ff), 9 * 20 + 9);
  }
});

test("the camera moves only when the entity leaves the dead zone", () => {
  const { simulation, hero, view, corner } = start();
  view.follow(hero, { deadZone: { width: 8, height: 4 } });
  Object.assign(hero.get(Position), { x: 104, y: 95 });
  idle(simulation);
  assert.deepEqual(corner(), [91, 88]);
});

test("with lag it trails, arrives exactly, and stays when the entity is destroyed", () => {
  const { simulation, hero, view } = start();
  view.follow(hero, { lag: 0.1 });
  hero.get(Position).x = 170;
  idle(simulation);
  assert.equal(view.view.x, 101);
  idle(simulation, 60);
  hero.destroy();
  idle(simulation);
  assert.equal(view.x, 161);
});

test("bounds hold the view, at their top left when they are smaller", () => {
  const { view, corner } = start();
  view.bounds = { x: -50, y: 0, width: 100, height: 10 };
  view.lookAt({ x: 500, y: 500 });
  assert.deepEqual(corner(), [30, 0]);
  view.x = -999;
  assert.deepEqual(corner(), [-50, 0]);
});

test("a shake stays within its strength, ends where it began, and draws no random numbers", () => {
  const { simulation, g, view, corner } = start();
  const { fingerprint } = g.random;
  view.shake(3, 0.5);
  view.shake(1, 9);
  const offsets = Array.from({ length: 30 }, () => {
    idle(simulation);
    return corner();
  }).flat();
  assert.deepEqual([Math.min(...offsets) <= -2, Math.max(...offsets.map(Math.abs))], [true, 3]);
  assert.deepEqual([corner(), g.random.fingerprint], [[0, 0], fingerprint]);
});

test("snapping scrolls by whole cells, and points convert through what is drawn", () => {
  const { view, corner } = start({ ...displayOf(20, 10), width: 40, height: 30 });
  Object.assign(view, { x: 7.2, y: 7.2, snap: true });
  assert.deepEqual(corner(), [8, 6]);
  assert.deepEqual(view.toWorld({ x: 1, y: 1 }), { x: 9, y: 7 });
  assert.deepEqual(view.toScreen({ x: 9, y: 7 }), { x: 1, y: 1 });
});

test("parallax scales the scroll, and each scene has its own camera", () => {
  const seen = [];
  const draw = (g, screen) => {
    applyCamera(g, screen, 0.25);
    seen.push(screen.cameraX);
  };
  simulate(defineGame({ start: (g) => Object.assign(camera(g), { x: 40 }), draw, scenes: { menu: { draw } } })).draw();
  assert.deepEqual(seen, [10, 0]);
});
