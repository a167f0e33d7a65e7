import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "glyphcade/testing";
import dungeon from "../../games/dungeon/index.ts";
import maze from "../../games/maze/index.ts";
import platformer from "../../games/platformer/index.ts";
import shooter from "../../games/shooter/index.ts";

for (const game of [platformer, shooter, dungeon, maze]) {
  test(`q quits the ${game.name} from every scene, on a legacy terminal`, async () => {
    for (const scene of Object.keys(game.scenes)) {
      const player = (await play(game, { profile: "xterm" })).press("Enter").skip(60);
      assert.equal(player.game.scenes.current, "play");
      if (scene !== "play") player.game.scenes.push(scene);
      player.press("y").step(2);
      assert.deepEqual([player.game.scenes.current, player.ended], [scene, false]);
      assert.ok(player.press("q").step(2).ended, scene);
    }
  });
}
