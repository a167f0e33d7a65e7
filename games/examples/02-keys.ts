// Actions name groups of keys. `g.state` holds the game's data, and `g.dt` makes speeds per second.
import { clamp, defineGame, run, sprite } from "glyphcade";

const saucer = sprite(["...ooo...", "..ooooo..", "#########", "#*##*##*#", ".#######."], {
  o: "skyblue",
  "#": "slateblue",
  "*": "yellow",
});

const game = defineGame({
  size: [80, 48],
  mode: "half",
  actions: {
    across: { negative: ["ArrowLeft", "a"], positive: ["ArrowRight", "d"] },
    climb: { negative: ["ArrowDown", "s"], positive: ["ArrowUp", "w"] },
    beam: [" "],
  },
  state: () => ({ x: 36, y: 14 }),
  update(g) {
    g.state.x = clamp(g.state.x + g.input.axis("across") * 40 * g.dt, 0, 71);
    g.state.y = clamp(g.state.y - g.input.axis("climb") * 30 * g.dt, 4, 38);
    if (g.input.pressed("q")) g.quit();
  },
  draw(g, screen) {
    const { x, y } = g.state;
    screen.clear("#101830");
    screen.rect(0, 44, 80, 4, "seagreen");
    if (g.input.down("beam")) screen.rect(x + 2, y + 5, 5, 48, "palegreen", { alpha: 0.5 });
    screen.image(saucer, x, y);
    screen.text(2, 0, "Arrows to fly, Space for the beam, Q to quit");
  },
});

export default game;
if (import.meta.main) await run(game);
