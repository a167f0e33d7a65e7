// A map typed as strings, a body that cannot pass its walls, and a camera that follows.
import { defineGame, type Game, Position, run, Sprite, sprite } from "glyphcade";
import { Body, camera, drawMap, moveBodies, moveCamera, tilemap, useMap } from "glyphcade/kit";

const earth = sprite(["gggggg", "gdggdg", "dddddd", "ddsddd", "dddddd", "ddddsd"], {
  g: "limegreen",
  d: "sienna",
  s: "peru",
});
const hero = sprite(["w..w", "w..w", "wwww", "wewe", "wwww"], { w: "white", e: "black" });
const level = tilemap(
  [
    "#                            #",
    "#                            #",
    "#               ###          #",
    "#          ###        ##     #",
    "#                            #",
    "#      ##                 ####",
    "#                  ##        #",
    "##############################",
  ],
  { "#": { image: earth, solid: true } },
);

function steer(g: Game) {
  g.each([Body], (body) => {
    body.vx = 36 * g.input.axis("ArrowLeft", "ArrowRight");
    if (g.input.pressed(" ") && body.onGround) body.vy = -85;
  });
  if (g.input.pressed("q")) g.quit();
}

const game = defineGame({
  size: [80, 48],
  mode: "half",
  background: "#60a8f0",
  start(g) {
    useMap(g, level);
    camera(g).follow(g.spawn(Position({ x: 16, y: 30 }), Sprite(hero), Body({ gravity: 220 })));
  },
  update: [steer, moveBodies, moveCamera],
  draw(g, screen) {
    drawMap(g, screen);
    screen.text(8, 0, "Left and Right to run, Space to jump, Q to quit");
  },
});

export default game;
if (import.meta.main) await run(game);
