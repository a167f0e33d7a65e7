// Entities are bundles of components. The engine moves and draws them; a system of your own does the rest.
import { component, defineGame, type Game, Position, run, Sprite, sprite, Velocity } from "glyphcade";

const Bouncy = component({ spring: 0.8 });
const ball = sprite([".##.", "####", "####", ".##."], { "#": "white" });

function throwBall(g: Game) {
  const tint = g.random.pick(["tomato", "gold", "limegreen", "deepskyblue", "violet"]);
  g.spawn(
    Position({ x: -4, y: 20 }),
    Velocity({ x: g.random.float(10, 30), y: g.random.float(-45, 0) }),
    Sprite(ball, { tint }),
    Bouncy({ spring: g.random.float(0.7, 0.95) }),
  );
}

function bounce(g: Game) {
  g.each([Position, Velocity, Bouncy], (position, velocity, { spring }, entity) => {
    velocity.y += 60 * g.dt;
    if (position.y > g.height - 4 && velocity.y > 0) velocity.y *= -spring;
    if (position.x > g.width) entity.destroy();
  });
}

const game = defineGame({
  size: [80, 48],
  mode: "half",
  update(g) {
    if (g.every(0.25) || g.input.pressed(" ")) throwBall(g);
    bounce(g);
    if (g.input.pressed("q")) g.quit();
  },
  draw: (g, screen) => screen.text(2, 0, `${g.count(Bouncy)} balls. Space for more, Q to quit`),
});

export default game;
if (import.meta.main) await run(game);
