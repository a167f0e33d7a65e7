/** The text layer and the text UI, each timed inside a game's draw. */
import type { Game, Screen } from "../../engine/index.ts";
import { drawBar, drawPanel, drawText, menu, textField, wrapText } from "../../engine/kit.ts";
import { play } from "../../engine/testing.ts";
import { measure, printTable } from "./measure.ts";

const SCRIPTS = {
  ASCII: "The lantern burns low, and the stairs go down. ",
  CJK: "灯りは消えかけ、階段は下へ続いている。",
  emoji: "🔥 go 👍🏽 on 👨‍👩‍👧 🇯🇵 e\u0301 ",
};
const SIZES = [
  [80, 24],
  [300, 80],
];

type Work = (g: Game, screen: Screen) => void;

function workloads(cols: number, rows: number): Record<string, Work> {
  const work: Record<string, Work> = {};
  for (const [script, sentence] of Object.entries(SCRIPTS)) {
    const [line] = wrapText(sentence.repeat(cols), cols);
    const page = sentence.repeat(Math.ceil((cols * rows) / sentence.length));
    const book = sentence.repeat(Math.ceil(1e6 / sentence.length));
    work[`screen.text, every row, ${script}`] = (_, screen) => {
      for (let row = 0; row < rows; row++) screen.text(0, row, line, { color: "gold" });
    };
    work[`drawText, a page, ${script}`] = (g, screen) => drawText(g, screen, page);
    work[`drawText, top of 1M characters, ${script}`] = (g, screen) => drawText(g, screen, book);
  }
  work["drawPanel, whole screen"] = (g, screen) => drawPanel(g, screen, { title: "Title" });
  work["drawBar, whole row"] = (g, screen) => drawBar(g, screen, 0.37, { width: cols });
  for (const count of [5, 10_000]) {
    const items = Array.from({ length: count }, (_, index) => `Item ${index}`);
    work[`menu, ${count} items`] = menu({ items }).draw;
    work[`menu, ${count} items, with a width`] = menu({ items, width: 30 }).draw;
  }
  const field = textField({ width: cols });
  work["textField, set and draw 1,000 characters"] = (g, screen) => {
    field.set(g, "text ".repeat(200));
    field.draw(g, screen);
  };
  return work;
}

const table = new Map<string, Record<string, string | number>>();
for (const [cols, rows] of SIZES) {
  for (const [name, work] of Object.entries(workloads(cols, rows))) {
    const row = table.getOrInsert(name, { work: name });
    const draw: Work = (g, screen) => {
      row[`µs at ${cols}×${rows}`] ??= 1000 * measure(() => work(g, screen), { warmUpMs: 80, sampleMs: 120 });
    };
    await play({ draw }, { cols, rows });
  }
}
printTable([...table.values()]);
