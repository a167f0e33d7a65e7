// `collide` calls a function for each pair that overlaps. Components with no fields say who is who.
import { clamp, component, defineGame, Position, run, Sprite, sprite, Velocity } from "glyphcade";
import { collide, playSound, sound } from "glyphcade/kit";

const Basket = component();
const Coin = component();
const basket = sprite(["#.........#", "##.......##", ".#########."], { "#": "peru" });
const coin = sprite([".o.", "oOo", ".o."], { o: "orange", O: "yellow" });
const chime = sound("coin");

const game = defineGame({
  size: [80, 48],
  mode: "half",
  state: () => ({ score: 0 }),
  start(g) {
    g.spawn(Basket(), Position({ x: 35, y: 44 }), Sprite(basket));
  },
  update(g) {
    if (g.every(0.5)) g.spawn(Coin(), Position({ x: g.random.int(0, 77), y: -3 }), Velocity({ y: 16 }), Sprite(coin));
    g.each([Position, Basket], (position) => {
      position.x = clamp(position.x + g.input.axis("ArrowLeft", "ArrowRight"), 0, 69);
    });
    collide(g, Basket, Coin, (_basket, caught) => {
      caught.destroy();
      g.state.score++;
      playSound(g, chime);
    });
    for (const missed of g.query(Coin)) if (missed.get(Position).y > g.height) missed.destroy();
    if (g.input.pressed("q")) g.quit();
  },
  draw: (g, screen) => screen.text(2, 0, `Caught ${g.state.score}. Left and Right to move, Q to quit`),
});

export default game;
if (import.meta.main) await run(game);
