// A tween moves each rocket, a trail follows it, and a burst ends it.
import { defineGame, type Game, Position, run } from "glyphcade";
import { burst, particles, trail, tween } from "glyphcade/kit";

const exhaust = particles({ count: 60, speed: [0, 4], colors: ["white", "orange", "black"] });
const shells = ["hotpink", "gold", "springgreen", "deepskyblue"].map((color) =>
  particles({ count: 120, seconds: [1, 1.8], speed: [4, 30], drag: 2, gravity: 8, colors: ["white", color, color, 0] }),
);

function launch(g: Game) {
  const rocket = g.spawn(Position({ x: g.random.int(25, 55), y: g.height }));
  const peak = { x: g.random.int(10, 70), y: g.random.int(10, 24) };
  trail(g, exhaust, rocket);
  tween(g, rocket.get(Position), peak, {
    seconds: 1,
    done() {
      rocket.destroy();
      burst(g, g.random.pick(shells), peak);
    },
  });
}

const game = defineGame({
  size: [80, 48],
  mode: "half",
  update(g) {
    if (g.every(0.7) || g.input.pressed(" ")) launch(g);
    if (g.input.pressed("q")) g.quit();
  },
  draw: (_g, screen) => screen.text(2, 0, "Space for a rocket, Q to quit"),
});

export default game;
if (import.meta.main) await run(game);
