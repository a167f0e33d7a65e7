/** A game that keeps all that its host gives it, and runs what a test hands it. */
import { defineGame, run } from "glyphcade";
import { playSound, saveSlot, sound } from "glyphcade/kit";

const count = saveSlot("count", { version: 1, initial: 0 });
const label = await Promise.resolve("</script><!--<script>window.injected = 1</script>");

const game = defineGame({
  name: '</title><img src="x" onerror="window.injected = 2">',
  mode: "octant",
  mouse: true,
  actions: { move: { negative: ["ArrowLeft"], positive: ["ArrowRight"] }, "<b>fire</b>": ["x"] },
  state: () => ({ events: [], text: "", count: 0, lines: [label, String.raw`<!--\</script>`], paint: undefined }),
  start(g) {
    globalThis.starts = (globalThis.starts ?? 0) + 1;
    g.state.count = count.load(g);
  },
  update(g) {
    g.state.events.push(...g.input.events);
    g.state.text += g.input.text;
    if (g.input.pressed("F2")) count.save(g, ++g.state.count);
    if (g.input.pressed("F3")) playSound(g, sound("explosion"));
    if (g.input.pressed("F4")) throw new Error("<i>broken</i>");
    if (g.input.pressed("End")) g.quit();
  },
  draw(g, screen) {
    g.state.paint?.(screen);
    for (const [row, line] of g.state.lines.entries()) screen.text(0, row, line);
  },
});

export default game;
if (import.meta.main) await run(game);
