// The mouse comes in the game's pixels. With `onDemand`, a game uses no CPU until something happens.
import { Canvas, defineGame, run } from "glyphcade";

const INKS = ["gold", "tomato", "limegreen", "deepskyblue", "white"];

const game = defineGame({
  size: [80, 48],
  mode: "half",
  mouse: true,
  onDemand: true,
  state: () => ({ paper: new Canvas(80, 48), ink: 0, last: { x: 0, y: 0 } }),
  update(g) {
    const { input, state } = g;
    const { x, y } = input.mouse;
    // A quick drag skips pixels, so join each point to the last.
    const from = input.pressed("MouseLeft") ? { x, y } : state.last;
    if (input.down("MouseLeft")) state.paper.line(from.x, from.y, x, y, INKS[state.ink]);
    state.last = { x, y };
    if (input.pressed("MouseRight")) state.ink = (state.ink + 1) % INKS.length;
    if (input.pressed("q")) g.quit();
  },
  draw({ state }, screen) {
    screen.clear("#202030");
    screen.image(state.paper, 0, 0);
    screen.text(2, 0, "Drag to paint, right-click for another ink, Q to quit", { color: INKS[state.ink] });
  },
});

export default game;
if (import.meta.main) await run(game);
