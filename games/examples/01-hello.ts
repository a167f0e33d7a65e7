// A game is a value: `update` reads the keys, and `draw` puts pixels and text on the screen.
import { defineGame, run, sin } from "glyphcade";

const game = defineGame({
  size: [80, 48],
  update(g) {
    if (g.input.pressed("q")) g.quit();
  },
  draw(g, screen) {
    screen.circle(40, 22 + 4 * sin(g.time * 2), 14, "gold");
    screen.rect(0, 34, 80, 14, "dodgerblue");
    screen.text(2, 1, "Hello! Press Q to quit.");
  },
});

export default game;
if (import.meta.main) await run(game);
