import { mix } from "../core/color.ts";
import { sin } from "../core/math.ts";
import { defineGame, type GameDefinition } from "../game/definition.ts";
import { run } from "../hosts/terminal/run.ts";
import type { RunSettings } from "../hosts/terminal/settings.ts";
import { menu } from "../kit/ui/menu.ts";
import { BUNDLED_GAMES } from "./find-game.ts";

const ITEMS = Object.entries(BUNDLED_GAMES).map(([label, detail]) => ({ label, detail }));

/** The menu of bundled games. It quits once it has called `choose`, or when the player wants none. */
export function menuGame(choose: (name: string) => void, last?: string): GameDefinition {
  const games = menu((g) => ({ items: ITEMS, row: Math.max(0, (g.display.rows >> 1) - 2) }));
  return defineGame({
    name: "glyphcade",
    size: [40, 24],
    mouse: true,
    start: (g) => games.select(g, Math.max(0, Object.keys(BUNDLED_GAMES).indexOf(last ?? ""))),
    update(g) {
      const item = games.update(g);
      if (item) choose(item.label);
      if (item || g.input.pressed("q") || g.input.pressed("Escape")) g.quit();
    },
    draw(g, screen) {
      for (const [index, letter] of [..."GLYPHCADE"].entries()) {
        screen.print(2 + 4 * index, 2, letter, mix("#60e8ff", "#ffe040", 0.5 + sin(index / 2 - g.time * 2) / 2));
      }
      games.draw(g, screen);
      const advice = "Enter plays. Q leaves a game, and then this menu.";
      screen.text(screen.cols >> 1, (screen.rows >> 1) + 8, advice, { color: "silver", align: "center" });
    },
  });
}

/** Shows the menu, with the last choice selected, and gives the name of the game chosen. */
export async function chooseGame({ colors, legacyInput }: RunSettings, last?: string): Promise<string | undefined> {
  let chosen: string | undefined;
  const choose = (name: string): void => {
    chosen = name;
  };
  await run(menuGame(choose, last), { colors, legacyInput });
  return chosen;
}
