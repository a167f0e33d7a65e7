// The text UI: a widget reads input in `update` and is shown in `draw`. Scenes say which one is in use.
import { defineGame, run } from "glyphcade";
import { drawBar, drawPanel, drawText, menu, textField } from "glyphcade/kit";

const name = textField({ row: 12, placeholder: "Your cat's name", maxLength: 16 });
const care = menu({ title: "What now?", row: 12, width: 40, items: ["Feed", "Play", "Rename", "Quit"] });

const game = defineGame({
  mouse: true,
  onDemand: true,
  state: () => ({ name: "Mochi", joy: 0.3, news: "is asleep on the keyboard, and would like to stay there." }),
  draw(g, screen) {
    const inside = drawPanel(g, screen, { title: g.state.name, row: 5, width: 40, height: 6 });
    drawText(g, screen, `${g.state.name} ${g.state.news}`, inside);
    drawBar(g, screen, g.state.joy, { ...inside, row: inside.row + 3, height: 1, color: "hotpink" });
  },
  scenes: {
    care: {
      update(g) {
        const choice = care.update(g);
        if (choice === "Feed") Object.assign(g.state, { joy: g.state.joy + 0.1, news: "eats, and asks for more." });
        if (choice === "Play") Object.assign(g.state, { joy: g.state.joy + 0.2, news: "defeats the string." });
        if (choice === "Rename") g.scenes.go("rename");
        if (choice === "Quit" || g.input.pressed("q")) g.quit();
      },
      draw: care.draw,
    },
    rename: {
      update(g) {
        const typed = name.update(g);
        if (typed) g.state.name = typed;
        if (typed !== undefined || g.input.pressed("Escape")) g.scenes.go("care");
      },
      draw: name.draw,
    },
  },
});

export default game;
if (import.meta.main) await run(game);
