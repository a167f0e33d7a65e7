import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Mesh, Transform } from "glyphcade/3d";
import { play } from "glyphcade/testing";
import donut from "../../games/donut/index.ts";

test("the donut spins in ascii, and m changes to shape", async () => {
  const player = await play(donut);
  player.skip(60).matchSnapshot("fixtures/donut/ascii.png").matchSnapshot("fixtures/donut/frame.png", { frame: true });
  player.press("m").step(2).matchSnapshot("fixtures/donut/shape.png");
  assert.match(player.text(), /m shape/);
});

for (const profile of ["kitty", "xterm"]) {
  test(`on ${profile}, space stops the donut, the arrows turn it and q quits`, async () => {
    const player = await play(donut, { profile });
    const pose = () => ({ ...player.game.first(Mesh).get(Transform) });
    player.press(" ").step(2);
    const before = pose();
    player.step(10);
    assert.deepEqual(pose(), before);
    player.press("ArrowRight").step(20).press("ArrowUp").step(20);
    assert.ok(pose().yaw > before.yaw && pose().pitch < before.pitch);
    assert.ok(player.press("q").step().ended);
  });
}

test("the donut is under 40 lines", () => {
  const source = readFileSync(new URL("../../games/donut/index.ts", import.meta.url), "utf8");
  assert.ok(source.trimEnd().split("\n").length < 40);
});
