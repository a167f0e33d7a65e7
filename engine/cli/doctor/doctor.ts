import { availableModes } from "../../cells/choose-mode.ts";
import { CELL_MODES, COLOR_DEPTHS, type ColorDepth, type Mode } from "../../core/capabilities.ts";
import { defineGame, type GameDefinition } from "../../game/definition.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { run } from "../../hosts/terminal/run.ts";
import type { Flags } from "../command.ts";
import { settingsOf } from "../play-flags.ts";
import { findings } from "./findings.ts";
import { InputView } from "./input-view.ts";
import { drawTestCard } from "./test-card.ts";

const PAGES = ["Terminal", "Test card", "Input"] as const;
const ADVICE = ["", "Left/Right: mode   Up/Down: colours", "Hold some keys, click, paste"];

/** What lasts across runs. A colour depth or a glyph set is fixed for a run, so trying another starts a new one. */
export interface Visit {
  page: number;
  mode?: Mode;
  /** What the test card is being forced to use, whatever the terminal claims. */
  trial?: { colors: ColorDepth };
  /** What was found while nothing was forced. */
  found: string[];
  modes: Mode[];
  isOver: boolean;
}

/** `glyphcade doctor`. The findings stay on the screen, for a bug report. */
export async function execute(_words: string[], flags: Flags): Promise<void> {
  const settings = settingsOf(flags);
  const visit: Visit = { page: 0, found: [], modes: [], isOver: false };
  while (!visit.isOver) {
    const { trial } = visit;
    await run(doctor(visit), { ...settings, ...(trial && { ...trial, capabilities: { glyphs: "octant" } }) });
  }
  console.log(visit.found.join("\n"));
}

/** The doctor's screens. It quits when the visit is over, or needs a run with other settings. */
export function doctor(visit: Visit): GameDefinition {
  const input = new InputView();
  return defineGame({
    name: "doctor",
    mode: visit.mode ?? "auto",
    mouse: true,
    update(g) {
      if (!visit.trial) {
        visit.found = findings(g.display);
        visit.modes = availableModes(g.display.capabilities);
      }
      input.update(g);
      visit.isOver = g.input.pressed("q");
      if (visit.isOver) g.quit();
      else if (g.input.pressed("Tab")) visit.page = (visit.page + 1) % PAGES.length;
      else if (PAGES[visit.page] === "Test card") chooseCard(g, visit);
    },
    draw(g, screen) {
      if (PAGES[visit.page] === "Terminal") screen.text(1, 2, visit.found.join("\n"));
      else if (PAGES[visit.page] === "Input") input.draw(g, screen);
      else drawTestCard(screen);
      drawBars(g, screen, visit);
    },
  });
}

function chooseCard(g: Game, visit: Visit): void {
  const turn = <Item>(items: readonly Item[], item: Item, back: string, on: string): Item =>
    items.at((items.indexOf(item) + +g.input.pressed(on) - +g.input.pressed(back)) % items.length) ?? item;
  const { mode, capabilities } = g.display;
  const available = availableModes(capabilities);
  const wantedMode = turn([...new Set([...CELL_MODES, ...available])], mode, "ArrowLeft", "ArrowRight");
  const colors = turn(COLOR_DEPTHS, capabilities.colors, "ArrowUp", "ArrowDown");
  if (wantedMode === mode && colors === capabilities.colors) return;

  visit.mode = wantedMode;
  if (colors === capabilities.colors && available.includes(wantedMode)) g.host.setMode(wantedMode);
  else {
    visit.trial = { colors };
    g.quit();
  }
}

function drawBars(g: Game, screen: Screen, { page, modes }: Visit): void {
  const { mode, capabilities } = g.display;
  for (const row of [0, screen.rows - 1]) screen.fill(0, row, screen.cols, 1, " ", { background: "black" });
  for (const [index, title] of PAGES.entries())
    screen.text(1 + 11 * index, 0, ` ${title} `, { inverse: index === page });
  screen.text(1, screen.rows - 1, `Tab: next page   Q: quit   ${ADVICE[page]}`, { color: "silver" });
  if (PAGES[page] !== "Test card") return;
  const caveat = modes.includes(mode) ? "" : " (the font may lack it)";
  screen.text(screen.cols - 2, 0, `${mode}${caveat}, ${capabilities.colors}`, { align: "right", color: "gold" });
}
