import { type Color, frameAt, Position, Random, type Screen, sin } from "glyphcade";
import { anglerClip, clips, giftIcons, logo, planet, reef } from "./assets.ts";
import { WAVES } from "./foes.ts";
import { Boss, Bullet, Foe, FULL, HEIGHT, type Reef, TOP, WIDTH } from "./state.ts";

const sky = new Random(8);
const STARS = Array.from({ length: 26 }, (_, index) => ({
  x: sky.int(0, WIDTH),
  y: sky.int(TOP, HEIGHT - 6),
  near: index % 3,
}));

/** The backdrop is dark, so that nothing in it can be taken for a bullet. With no dark colours, there is none. */
export function drawSpace(g: Reef, screen: Screen) {
  if (["16", "mono"].includes(g.display.capabilities.colors)) return;
  const scrolled = (x: number, speed: number, length: number) => length - ((length - x + g.time * speed) % length);
  for (const { x, y, near } of STARS) {
    screen.rect(
      scrolled(x, 4 + near * 9, WIDTH + 2) - 2,
      y,
      near === 2 ? 2 : 1,
      1,
      ["#20243c", "#2c3050", "#283858"][near],
    );
  }
  screen.image(planet, scrolled(90, 0.6, WIDTH + planet.width) - planet.width, 7);
  for (const x of [-WIDTH, 0]) screen.image(reef, x + scrolled(0, 10, WIDTH), HEIGHT - reef.height);
}

/** In plain ASCII one pixel makes only a faint mark, so each bullet gets a real character. */
export function markBullets(g: Reef, screen: Screen) {
  if (g.display.mode !== "ascii" && g.display.mode !== "shape") return;
  g.each([Position, Bullet], ({ x, y }) => {
    const { col, row } = screen.cellAt(x, y);
    screen.text(col, row, "o", { color: "#ff58e0", bold: true });
  });
}

function caption(screen: Screen, y: number, text: string, color: Color = "white", x = WIDTH / 2) {
  const { col, row } = screen.cellAt(x, y);
  screen.text(col, row, ` ${text} `, { color, align: "center" });
}

export function drawStatus(g: Reef, screen: Screen) {
  const { score, best, wave, shields, bombs, notice } = g.state;
  const { x, y, width } = screen.picture;
  const meter = (mark: string, count: number, most: number) => mark.repeat(count).padEnd(most, ".");
  screen.camera();
  screen.fill(x, y, width, 1, " ", { background: "black" });
  screen.text(x + 1, y, `SHIELD ${meter("#", shields, FULL.shields)}`, { color: shields > 1 ? "#50f070" : "#ff4040" });
  screen.text(x + 15, y, `BOMB ${meter("*", bombs, FULL.bombs)}`, { color: "#40e0ff" });
  screen.text(x + 25, y, `WAVE ${wave}/${WAVES.length}`, { color: "silver" });
  screen.text(x + width - 2, y, `SCORE ${score}  BEST ${Math.max(score, best)}`, { color: "gold", align: "right" });
  if (notice && g.scenes.current === "play") caption(screen, 6, notice.toUpperCase());
  g.each([Foe, Boss], ({ health, fullHealth }) => {
    screen.rect(10, HEIGHT - 1, 60, 1, "#401020");
    screen.rect(10, HEIGHT - 1, Math.ceil((60 * health) / fullHealth), 1, "#ff4040");
  });
}

export function drawTitle(g: Reef, screen: Screen) {
  screen.image(logo, (WIDTH - logo.width) / 2, 4);
  screen.image(frameAt(clips.ship, g.time), 8, 22.5 + 2 * sin(g.time * 2));
  screen.image(frameAt(anglerClip, g.time), 52, 14.5 + sin(g.time));
  for (const [index, name] of ["guns", "shield", "bomb"].entries()) {
    screen.image(giftIcons[index], 21 + 10 * index, 22);
    caption(screen, 28, name, "silver", 23.5 + 10 * index);
  }
  caption(screen, 16, "Cross the reef and sink the Angler", "white", 30);
  caption(screen, 36, "Space to play", "gold");
  caption(screen, 40, "Arrows or WASD to fly   Space to bomb   The guns fire by themselves");
  caption(screen, 42, `P to pause   M to mute   Q to quit   Best ${g.state.best}`, "silver");
}

export function drawBanner(screen: Screen, title: string, color: Color, ...lines: string[]) {
  screen.rect(0, 12, WIDTH, 14 + 4 * lines.length, "black", { alpha: 0.8 });
  screen.print(WIDTH / 2, 14, title, color, { align: "center", scale: 2 });
  for (const [index, line] of lines.entries()) caption(screen, 26 + 4 * index, line);
}

export function verdict({ state }: Reef): string {
  return `${state.score > state.best ? "A new best" : "Score"}: ${state.score}`;
}
