/** Drawing, all in real characters. A place is two cells wide, which makes it square. */
import { clamp, mix, type Screen, type TextStyle, type Vector } from "glyphcade";
import { drawBar, drawPanel, wrapText } from "glyphcade/kit";
import { findAt, indexOf, placeAt } from "./level.ts";
import { countOf, monstersInSight, Wound } from "./rules.ts";
import { CARRIED, DEEPEST, type Dungeon, FULL_OIL, ITEMS, MONSTERS } from "./things.ts";

export const LOOK = { color: "#c8b8a0", background: "black", accent: "#ffc050" };
const [SIDEBAR, FAINT, ALARM] = [24, "#8c8c9c", "#ff5050"];

/** The map's size in places, and the place at its top left. It follows the hero unless the whole floor fits. */
function viewOf({ display, state }: Dungeon) {
  const { hero, level } = state.run;
  const width = Math.floor((display.cols - SIDEBAR) / 2);
  const height = display.rows - clamp(display.rows - 29, 3, 8);
  const middle = level.width <= width && level.height <= height ? { x: level.width / 2, y: level.height / 2 } : hero;
  return { width, height, x: Math.ceil(middle.x - width / 2), y: Math.ceil(middle.y - height / 2) };
}

/** The place under the mouse, if it is over the map. */
export function pointedAt(g: Dungeon): Vector | undefined {
  const [view, { col, row }] = [viewOf(g), g.input.mouse];
  if (col < view.width * 2 && row < view.height) return { x: view.x + Math.floor(col / 2), y: view.y + row };
}

/** A tile under some light, or as the hero remembers it. */
function softStyle(tile: string, light?: number): TextStyle {
  const isWall = tile === "#";
  if (light === undefined) return { color: "#384064", background: isWall ? "#22263e" : "#0e101a" };
  const background = isWall ? mix("#282840", light, 0.75) : mix("#0c0c18", light, 0.34);
  return {
    background,
    color: tile === '"' ? "#70ffd0" : mix(background, isWall ? "black" : light, isWall ? 0.4 : 0.7),
  };
}

/** With 16 colours or none, soft light would turn to blotches, so only the characters show it. */
function plainStyle(tile: string, light?: number): TextStyle {
  if (light === undefined) return { color: "silver", dim: true };
  return { color: tile === '"' ? "cyan" : "#cdcd00" };
}

/** All that the hero knows of on the floor, in the order in which it is drawn. */
function marksOf(g: Dungeon) {
  const { level } = g.state.run;
  return [
    ...(level.stairs ? [{ ...level.stairs, glyph: ">>", color: "white", name: "stairs", note: "" }] : []),
    ...level.braziers.map(({ x, y, isLit }) => {
      return { x, y, glyph: "Y", color: isLit ? "#ffe080" : "#b0c0e0", name: "brazier", note: isLit ? "lit" : "cold" };
    }),
    ...level.items.map((item) => ({ ...item, ...ITEMS[item.kind], name: item.kind, note: "" })),
    ...monstersInSight(g).map(({ x, y, kind, health, isAwake }) => {
      const { glyph, color } = MONSTERS[kind];
      return { x, y, glyph: isAwake ? glyph : `${glyph}z`, color, name: kind, note: `${health} hp` };
    }),
  ].filter((mark) => level.seen[indexOf(level, mark)]);
}

export function drawLevel(g: Dungeon, screen: Screen) {
  const { run, sight } = g.state;
  const { level, hero } = run;
  const view = viewOf(g);
  const styleOf = ["truecolor", "256"].includes(g.display.capabilities.colors) ? softStyle : plainStyle;
  const put = ({ x, y }: Vector, text: string, style: TextStyle) => {
    const [col, row] = [x - view.x, y - view.y];
    if (col < view.width && row < view.height) screen.text(col * 2, row, text.padEnd(2), style);
  };

  for (const [at, isSeen] of level.seen.entries()) {
    const [tile, light] = [level.tiles[at], sight.get(at)];
    if (isSeen) put(placeAt(level, at), tile === "#" ? "##" : light ? tile : "", styleOf(tile, light));
  }
  // Text with no background keeps the one beneath it: here, the lit floor's.
  for (const flame of level.flames) put(flame, "^^", { color: "yellow", background: "#a01800" });
  for (const mark of marksOf(g)) put(mark, mark.glyph, { color: mark.color, bold: sight.has(indexOf(level, mark)) });
  put(hero, findAt(level.flames, hero) ? "@^" : "@", { color: "white", bold: true });
  g.each([Wound], ({ x, y, amount, isHero }) => {
    const style = isHero ? { color: "white", background: "#d02020" } : { color: "black", background: "white" };
    put({ x, y }, amount < 10 ? `-${amount}` : `${amount}`, style);
  });
}

export function drawSidebar(g: Dungeon, screen: Screen) {
  const { run, sight } = g.state;
  const { hero } = run;
  const frame = { col: screen.cols - SIDEBAR, row: 0, width: SIDEBAR, height: viewOf(g).height, color: "#786858" };
  const title = `Floor ${run.depth} of ${DEEPEST}`;
  const { col, row, width, height } = drawPanel(g, screen, { ...LOOK, ...frame, title });
  const line = (at: number, left: string, right: string | number, color: string) => {
    screen.text(col, row + at, left, { color });
    screen.text(col + width - 1, row + at, `${right}`, { color, align: "right" });
  };

  line(0, "Health", `${hero.health}/${hero.maxHealth}`, hero.health * 3 > hero.maxHealth ? "white" : ALARM);
  drawBar(g, screen, hero.health / hero.maxHealth, { col, row: row + 1, width, color: "#e04848" });
  line(2, "Lantern", hero.oil || "out!", hero.oil > 50 ? "white" : ALARM);
  drawBar(g, screen, hero.oil / FULL_OIL, { col, row: row + 3, width, color: LOOK.accent });
  line(4, `Blade ${hero.attack}`, `Mail ${hero.armour}`, LOOK.color);
  line(5, "Score", run.score, LOOK.color);
  for (const [slot, kind] of CARRIED.entries()) {
    const count = countOf(run, kind);
    line(7 + slot, `${slot + 1} ${ITEMS[kind].glyph} ${kind}`, count || "-", count ? ITEMS[kind].color : FAINT);
  }

  // What is in sight, monsters first, doubles as the map's key.
  const inSight = marksOf(g).filter((mark) => sight.has(indexOf(run.level, mark)));
  for (const [index, mark] of inSight
    .reverse()
    .slice(0, height - 13)
    .entries()) {
    line(12 + index, mark.glyph.padEnd(3) + mark.name, mark.note, mark.color);
  }
  line(height - 1, "? help", "q quit", FAINT);
}

export function drawLog(g: Dungeon, screen: Screen) {
  const { log, turn } = g.state.run;
  const top = viewOf(g).height;
  const lines = log.flatMap((entry) => wrapText(entry.text, screen.cols - 2).map((text) => ({ ...entry, text })));
  for (const [index, line] of lines.slice(top - screen.rows).entries()) {
    screen.text(1, top + index, line.text, { color: turn - line.turn < 2 ? line.color : FAINT });
  }
}
