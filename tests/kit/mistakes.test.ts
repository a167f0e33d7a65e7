import assert from "node:assert/strict";
import { test } from "node:test";
import { Canvas, Position } from "glyphcade";
import * as kit from "glyphcade/kit";
import { play } from "glyphcade/testing";

test("a call that forgets g says how to write it", () => {
  const slot = kit.saveSlot("best", { initial: 0 });
  for (const [call, usage] of [
    [() => kit.playSound(kit.sound("coin")), "playSound(g, sound)"],
    [() => kit.collide(Position, Position, () => {}), "collide(g, A, B, handler)"],
    [() => kit.tween({ x: 0 }, { x: 1 }), "tween(g, object, goals)"],
    [() => kit.burst(kit.particles({}), { x: 0, y: 0 }), "burst(g, kind, place)"],
    [() => kit.camera(), "camera(g)"],
    [() => slot.load(), "slot.load(g)"],
    [() => slot.save(3), "slot.save(g, value)"],
    [() => kit.menu({ items: ["a"] }).draw(new Canvas(1, 1)), "menu.draw(g, screen)"],
  ]) {
    assert.throws(call, { message: `Cannot do that without the running game: write ${usage}` });
  }
});

test("a colour in a number's place is an error", () => {
  const canvas = new Canvas(8, 8);
  assert.throws(() => canvas.rect("red", 0, 0, 4, 4), /"red" as a position or size/);
  assert.throws(() => canvas.circle(5, 5, "red", 3), /"red" as a position or size/);
});

test("a menu that is made in every tick is refused, and one that is made now and then is not", async () => {
  const making = (period) => play({ update: (g) => g.tick % period === 0 && kit.menu({ items: ["a"] }).update(g) });
  assert.equal((await making(2)).step(200).tick, 200);
  const careless = await making(1);
  assert.throws(() => careless.step(30), /define it once/);
});

test("a menu knows when the mouse is over it", async () => {
  const shop = kit.menu({ items: ["Arrow"], col: 10, row: 2 });
  const player = (await play({ mouse: true, draw: shop.draw })).step(2);
  const isOver = (col, row) => shop.hovered(player.hover(col, row).step().game);
  assert.deepEqual([isOver(10, 2), isOver(12, 4), isOver(9, 2), isOver(12, 5)], [true, true, false, false]);
});
