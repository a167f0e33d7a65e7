/** The view, and the text over it. The minimap is text, so that it reads the same in every mode and with no colour. */
import {
  type Canvas,
  type Color,
  clamp,
  mix,
  Position,
  type Screen,
  sin,
  type TextStyle,
  type Vector,
} from "glyphcade";
import { drawFirstPerson } from "glyphcade/3d";
import { sceneMap } from "glyphcade/kit";
import { COLS, GATE, indexOf, isOpen, ROWS } from "./level.ts";
import { cellOf, Ember } from "./round.ts";
import { EMBERS, LIVES, type Maze } from "./state.ts";
import { lookOf } from "./walls.ts";

const PANEL: TextStyle = { background: "black" };

/** Minutes, seconds and tenths. */
export function clock(seconds: number): string {
  const tenths = Math.floor(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** A centred line. A negative row counts from the bottom. */
export function caption(screen: Screen, row: number, text: string, color: Color = "white"): void {
  screen.text(screen.cols / 2, row < 0 ? screen.rows + row : row, ` ${text} `, { ...PANEL, color, align: "center" });
}

/** Lantern light, which gutters, and reddens as the wraith comes near. */
export function drawHalls(g: Maze, screen: Canvas): void {
  const dread = clamp(1 - g.state.wraith.steps / 7, 0, 1) * (0.7 + 0.3 * sin(7 * g.time));
  const { floor, ceiling, reach } = lookOf(g);
  const fog = { color: mix("black", "#500008", dread), start: 0.6, end: (6.5 + 0.3 * g.state.embers) * reach };
  drawFirstPerson(g, screen, { floor, ceiling, fog });
}

export function drawStatus(g: Maze, screen: Screen): void {
  const { embers, lives, seconds, news, player, wraith } = g.state;
  const age = g.time - news.time;
  if (age < 0.5) screen.rect(0, 0, screen.width, screen.height, news.color, { alpha: 0.6 - 1.2 * age });
  if (age < 3.5) caption(screen, -3, news.text);
  else if (wraith.steps <= 5) caption(screen, -3, "Something is coming", "#ff6060");
  if (player.turn !== 0) caption(screen, -5, player.turn < 0 ? "<< next left" : "next right >>", "aqua");

  const row = screen.rows - 1;
  const tally = (count: number, most: number, mark: string) => mark.repeat(count).padEnd(most, "-");
  screen.fill(0, row, screen.cols, 1, " ", PANEL);
  screen.text(1, row, `EMBERS ${tally(embers, EMBERS, "*")}`, { ...PANEL, color: "gold", bold: true });
  screen.text(16, row, `LIFE ${tally(lives, LIVES, "+")}`, { ...PANEL, color: "#ff6060", bold: true });
  screen.text(27, row, clock(seconds), { ...PANEL, color: "white" });
  const keys = "arrows move  space stop  p pause  q quit";
  if (screen.cols >= 78) screen.text(screen.cols - 2, row, keys, { ...PANEL, color: "gray", align: "right" });
}

export function drawMinimap(g: Maze, screen: Screen): void {
  const { player, wraith, seen, embers } = g.state;
  const across = screen.cols >= 140 ? 2 : 1;
  const left = screen.cols - COLS * across;
  const mark = ({ x, y }: Vector, text: string, style: TextStyle) =>
    screen.text(left + Math.floor(x) * across, Math.floor(y), text.padEnd(across), { ...PANEL, ...style });
  // Of 16 colours, the nearest to slate is the blue of the walls behind the map.
  const color = g.display.capabilities.colors === "16" ? "gray" : "#586080";
  for (let y = 0; y < ROWS; y++) {
    for (let x = 0; x < COLS; x++) {
      const isKnown = seen[indexOf({ x, y })] || x % (COLS - 1) === 0 || y % (ROWS - 1) === 0;
      if (!isKnown) mark({ x, y }, ".", { color });
      else mark({ x, y }, " ", { color, inverse: !isOpen(sceneMap(g), { x, y }) });
    }
  }
  mark(GATE, "G", { color: embers === EMBERS && g.tick % 30 < 20 ? "gold" : "silver", inverse: true });
  g.each([Position, Ember], (position) => mark(position, "*", { color: "gold", bold: true }));
  if (wraith.isHunting) mark(cellOf(wraith), "W", { color: "#ff4040", bold: true });
  mark(cellOf(player), ">v<^"[player.heading & 3], { color: "aqua", bold: true });
}
