import assert from "node:assert/strict";
import { test } from "node:test";
import { Position, Sprite, sprite } from "glyphcade";
import { burst, fadeIn, fadeOut, flash, flashSprite, lighting, particles, swapPalette } from "glyphcade/kit";
import { play } from "glyphcade/testing";
import { begin } from "./effects-support.ts";

const paper = (_, screen) => screen.clear("#808080");

test("light falls off with distance, adds up to a limit, and shades characters as it does pixels", () => {
  const { g, pixel } = begin({ draw: paper });
  const light = lighting(g);
  light.ambient = "#000080";
  const lamp = light.add({ x: 5, y: 5 }, { radius: 8, color: "red" });
  assert.deepEqual([pixel(5, 5), pixel(9, 5), pixel(13, 5)], [0x800040, 0x480040, 0x000040]);
  for (let x = 0; x < 20; x++) assert.equal(light.shade("#808080", x, 7), pixel(x, 7));
  lamp.strength = 9;
  assert.equal(light.shade("#404040", 5, 5), 0x800020);
  lamp.cancel();
  assert.equal(pixel(5, 5), 0x000040);
});

test("a light follows its entity through the camera, and particles glow in the dark", () => {
  const { g, pixel, step } = begin({ draw: [paper, (_, screen) => screen.camera(100, 0)] });
  const torch = g.spawn(Position());
  burst(g, particles({ speed: 0 }), { x: 119, y: 19 });
  lighting(g).add(torch, { radius: 3 });
  torch.get(Position).x = 104;
  assert.deepEqual([pixel(4, 0), pixel(19, 19)], [0x808080, 0xffffff]);
  torch.destroy();
  step();
  assert.equal(pixel(4, 0), 0);
});

test("walls are lit and cast shadows, for pixels and for characters", () => {
  const { g, pixel } = begin({ draw: paper });
  const light = lighting(g);
  Object.assign(light, { tileSize: 2, walls: (col, row) => col === 4 || row === 0 });
  light.add({ x: 2, y: 3 }, { radius: 40 });
  for (let y = 0; y < 20; y++) {
    for (let x = 0; x < 20; x++) {
      assert.equal(pixel(x, y), light.shade("#808080", x, y));
      if (y > 1 || (x !== 8 && x !== 9)) assert.equal(pixel(x, y) > 0, x < 10, `${x},${y}`);
    }
  }
});

test("where positions are cells, lights are round and pixels are left alone", () => {
  const { g, pixel } = begin({ draw: paper });
  const light = lighting(g);
  light.aspect = 2;
  light.add({ x: 0, y: 0 }, { radius: 8 });
  assert.deepEqual(
    [light.shade("white", 4, 0), light.shade("white", 0, 2), pixel(19, 19)],
    [0x8f8f8f, 0x8f8f8f, 0x808080],
  );
});

test("only a light that changes keeps an on-demand game awake", () => {
  const { g, step, simulation } = begin({ onDemand: true });
  const shine = () => lighting(g).shade("white", 0, 0);
  lighting(g).add({ x: 9, y: 9 }, { radius: 1 });
  lighting(g).add({ x: 0, y: 0 }, { radius: 1, seconds: 1 });
  step(30);
  assert.deepEqual([shine(), simulation.wantsTick], [0x808080, true]);
  step(30);
  assert.deepEqual([shine(), simulation.wantsTick], [0, false]);
  lighting(g).add({ x: 0, y: 0 }, { radius: 1, flicker: 0.5 });
  const seen = new Set();
  for (let tick = 0; tick < 30; tick++, step()) seen.add(shine() & 255);
  assert.ok(seen.size > 10 && Math.min(...seen) >= 127 && simulation.wantsTick);
});

function label(row) {
  return (_, screen) => {
    screen.text(0, row, "a");
    screen.fill(1, row, 1, 1, "b", { background: "yellow" });
    screen.pixel(0, row, "white");
  };
}

test("a fade takes text with it, stays, calls back once however often it is asked for, and comes back", () => {
  let calls = 0;
  const update = (g) => g.tick < 100 && fadeOut(g, { seconds: 1, done: () => calls++ });
  const { g, step, pixel, cell } = begin({ update, draw: label(0) });
  step(31);
  assert.deepEqual([pixel(0, 0), cell(0, 0).color], [0x7f7f7f, 0x808080]);
  assert.deepEqual(cell(1, 0), { text: "b", color: 0, background: 0x808000 });
  step(100);
  assert.deepEqual([pixel(0, 0), cell(0, 0), cell(1, 0), calls], [0, undefined, undefined, 1]);
  fadeIn(g);
  step(18);
  assert.deepEqual([pixel(0, 0), cell(1, 0).background], [0xffffff, 0xffff00]);
  fadeOut(g).cancel();
  fadeOut(g, { done: () => calls++ });
  step(18);
  assert.equal(calls, 2);
});

test("a scene's fade covers what is beneath it, pauses under what is above, and ends with it", () => {
  const play = { start: (g) => fadeIn(g, { seconds: 1 }), draw: label(1) };
  const { g, step, pixel, cell } = begin({ draw: label(0), scenes: { play, menu: { draw: label(2) } } });
  const seen = () => [0, 1, 2].map((row) => [pixel(0, row) > 0x808080, cell(0, row)?.text]);
  g.scenes.push("menu");
  step(99);
  assert.deepEqual(seen(), [
    [false, undefined],
    [false, undefined],
    [true, "a"],
  ]);
  g.scenes.go("menu");
  step();
  assert.deepEqual(seen(), [
    [true, "a"],
    [false, undefined],
    [true, "a"],
  ]);
});

test("the game's own flash covers every scene, and never hides text", () => {
  const start = (g) => flash(g, { color: "red", amount: 1 });
  const { step, pixel, cell, simulation } = begin({ onDemand: true, start, scenes: { play: { draw: label(0) } } });
  assert.deepEqual([pixel(0, 0), cell(0, 0).color], [0xff0000, 0xff0000]);
  step(18);
  assert.deepEqual([pixel(0, 0), pixel(1, 1), simulation.wantsTick], [0xffffff, 0, false]);
});

test("a fade empties a terminal with no colours", async () => {
  const player = await play({ start: (g) => fadeOut(g), draw: label(0) }, { colors: "mono" });
  assert.match(player.text(), /ab/);
  assert.equal(player.step(20).text().trim(), "");
});

test("a sprite flashes in its own shape, and is left as it was", () => {
  const { g, step, pixel } = begin();
  const image = sprite(["#."], { "#": "blue" });
  const entity = g.spawn(Position(), Sprite(image, { flipX: true }));
  flashSprite(g, entity, { color: "red" });
  assert.deepEqual([pixel(0, 0), pixel(1, 0), entity.get(Sprite).image], [0, 0xff0000, image]);
  step(9);
  assert.equal(pixel(1, 0), 0x0000ff);
  flashSprite(g, entity);
  entity.destroy();
  assert.equal(pixel(1, 0), 0);
  assert.throws(() => flashSprite(g, g.spawn()), /no Sprite/);
});

test("a palette swap changes each colour once, and keeps transparency and the original", () => {
  const image = sprite(["rb.gr"], { r: "red", b: "blue", g: "lime" });
  image.data[19] = 100;
  const expected = sprite(["br.gb"], { r: "red", b: "blue", g: "lime" });
  expected.data[19] = 100;
  assert.deepEqual(swapPalette(image, { red: "blue", 255: "#f00", black: "white" }), expected);
  assert.deepEqual([...swapPalette(image, (color) => color >> 16).data.slice(0, 4)], [0, 0, 255, 255]);
  assert.throws(() => swapPalette(Promise.resolve(image), {}), /expected an image/);
});
