import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Position } from "glyphcade";
import { camera } from "glyphcade/kit";
import { play } from "glyphcade/testing";

const folder = new URL("../../games/examples/", import.meta.url);

/** How each example is played, up to the moment of its picture. */
const PLAYS = {
  "01-hello": (player) => player.skip(120),
  "02-keys"(player) {
    player.hold("ArrowRight").skip(30).release().hold(" ").step();
    assert.equal(Math.round(player.state.x), 56);
  },
  "03-entities"(player) {
    player.skip(600);
    assert.ok(player.game.count(Position) < 30, "balls that leave are destroyed");
  },
  "04-collisions"(player) {
    player.hold("ArrowLeft").skip(15).release().skip(900);
    assert.ok(player.state.score > 0);
  },
  "05-mouse"(player) {
    const strokes = [
      [24, 18, 24, 11, 36, 5, 48, 11, 48, 18, 24, 18],
      [33, 18, 33, 13, 39, 13, 39, 18],
      [4, 20, 20, 19, 52, 19, 76, 21],
    ];
    for (const [col, row, ...rest] of strokes) {
      player.mouse({ action: "press", button: "left", col, row }).step(2);
      while (rest.length > 0)
        player.mouse({ action: "move", button: "left", col: rest.shift(), row: rest.shift() }).step(2);
      player.mouse({ action: "release", button: "left", col, row }).click(0, 0, { button: "right" }).step(2);
    }
    assert.equal(player.state.ink, 3);
  },
  "06-particles": (player) => player.press(" ").skip(20).press(" ").skip(95),
  "07-tilemap"(player) {
    player.skip(30).hold("ArrowRight").skip(12).press(" ").skip(45).press(" ").skip(20);
    assert.ok(camera(player.game).x > 0);
  },
  "08-menus"(player) {
    player.press("ArrowDown").step(2).press("ArrowDown", "Enter").step(2).type("Quincy\n").step(4);
    player.click(25, 14).step(2);
    assert.match(player.text(), /Quincy defeats the string/);
  },
};

for (const file of readdirSync(folder)) {
  const name = file.replace(".ts", "");
  test(`example ${name} plays, matches its picture and quits`, async () => {
    const { default: game } = await import(new URL(file, folder).href);
    const player = await play(game, { cols: 80, rows: 24, seed: 1 });
    PLAYS[name](player);
    player.matchSnapshot(`fixtures/examples/${name}.png`);
    assert.ok(player.press("q").step(2).ended);
  });

  test(`example ${name} is short, and listed in the docs`, () => {
    assert.ok(readFileSync(new URL(file, folder), "utf8").trimEnd().split("\n").length < 50);
    assert.ok(readFileSync(new URL("../../docs/examples.md", import.meta.url), "utf8").includes(file));
  });
}
