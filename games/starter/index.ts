import { clamp, component, defineGame, loadImage, Position, run, Sprite, sprite, Velocity } from "glyphcade";
import { playSound, sound } from "glyphcade/kit";

const Basket = component({ speed: 70 });
const Star = component({ worth: 10 });

const basket = await loadImage("basket.png");
const star = sprite([".o.", "oOo", ".o."], { o: "gold", O: "white" });

const game = defineGame({
  name: "starter",
  size: [80, 48],
  mode: "half",
  background: "#101830",
  state: () => ({ score: 0 }),

  start(g) {
    g.spawn(Basket(), Position({ x: 34, y: 39 }), Sprite(basket, { z: 1 }));
  },

  update(g) {
    if (g.input.pressed("q")) g.quit();
    if (g.every(0.8)) g.spawn(Star(), Position({ x: g.random.int(2, 75), y: -3 }), Velocity({ y: 18 }), Sprite(star));

    g.each([Basket, Position], ({ speed }, at) => {
      at.x = clamp(at.x + g.input.axis("ArrowLeft", "ArrowRight") * speed * g.dt, 0, g.width - basket.width);

      g.each([Star, Position], ({ worth }, { x, y }, entity) => {
        const isCaught = x > at.x - 3 && x < at.x + basket.width && y > at.y - 2 && y < at.y + 2;
        if (isCaught || y > g.height) entity.destroy();
        if (!isCaught) return;
        g.state.score += worth;
        playSound(g, sound("coin"));
      });
    });
  },

  draw(g, screen) {
    screen.rect(0, 45, g.width, 3, "seagreen");
    screen.text(screen.picture.x + 1, screen.picture.y, `Score ${g.state.score}   Left and Right to move, Q to quit`);
  },
});

export default game;
if (import.meta.main) await run(game);
