/** The title and the two endings. */
import { frameAt, mix, Position, Random, type Scene, type Screen, sin } from "glyphcade";
import { drawRaycast, Eye } from "glyphcade/3d";
import { playMusic, playSound, saveSlot, stopMusic, tilemap, useMap } from "glyphcade/kit";
import * as art from "./art.ts";
import { mapOf } from "./level.ts";
import { hover, spawnEmber, spawnWraith } from "./round.ts";
import * as sounds from "./sounds.ts";
import { EMBERS, type Maze } from "./state.ts";
import { caption, clock, drawHalls } from "./view.ts";

type MazeScene = Scene<Maze["state"]>;

export const record = saveSlot("best", { version: 1, initial: { seconds: 0 } });

const HALL = ["bbbbbsss", "b......s", "b......G", "b......s", "bbbbbsss"];
const OUTDOORS = tilemap(["."], {});

/** Sky, haze and ground, for terminals that cannot show a gradient. */
const SUNRISES: Record<string, string[]> = { 16: ["blue", "#6060ff", "#00a000"], mono: ["black", "black", "#282828"] };

/** Runs every tick, since a terminal may say how many colours it has only after the game has begun. */
function furnish(g: Maze): void {
  useMap(g, mapOf(g, HALL));
}

const timeOfStart = (g: Maze): number => g.time;

function awaitStart(g: Maze): void {
  if (g.input.pressed("Enter")) g.scenes.go("play");
}

/** Large letters with a dark edge, as wide as the narrowest terminal can show. */
function headline(screen: Screen, y: number, text: string, color: string): void {
  const scale = Math.min(25 / 3, (screen.cols * 90) / screen.rows / (4 * text.length));
  const style = { align: "center", scale } as const;
  for (const dx of [-4, 0, 4])
    for (const dy of [-4, 0, 4]) screen.print(screen.width / 2 + dx, y + dy, text, "black", style);
  screen.print(screen.width / 2, y, text, color, style);
}

export const title: MazeScene = {
  start(g) {
    furnish(g);
    g.state.best = record.load(g).seconds;
    g.spawn(Eye(), Position({ x: 3, y: 2.5 }));
    spawnEmber(g, { x: 4.5, y: 1.9 });
    spawnWraith(g, { x: 5, y: 3.3 });
    playMusic(g, sounds.gloom);
  },
  update: [
    awaitStart,
    furnish,
    hover,
    (g) => g.each([Eye], (eye) => Object.assign(eye, { angle: 0.15 * sin(g.time / 2) })),
  ],
  draw(g, screen) {
    drawHalls(g, screen);
    headline(screen, 17, "CRYPT", "gold");
    caption(screen, -5, `Gather ${EMBERS} embers, keep from the wraith, and escape`);
    caption(screen, -4, "Up walk   Left/Right next turning   Down turn round", "silver");
    caption(screen, -2, `Enter to play${g.state.best ? `   Best ${clock(g.state.best)}` : ""}   q to quit`, "gold");
  },
};

function drawSunrise(screen: Screen, age: number, colors: string): void {
  const { width, height } = screen;
  const [sky, haze, floor] = SUNRISES[colors] ?? ["#182878", "#ff9860", "#287840"];
  for (let y = 0; y < height / 2; y++) screen.rect(0, y, width, 1, mix(sky, haze, (2 * y) / height));
  screen.circle(width / 2, height / 2 + 16 - Math.min(22, age * 6), 26, "#ffffa0");
  // The same stand of trees comes round again every 16 cells.
  const random = new Random(4);
  const billboards = Array.from({ length: 60 }, (_, index) => {
    const x = 16 - ((random.float(0, 16) + age * 0.6) % 16);
    return { x, y: random.float(2.4, 9) * (index % 2 ? 1 : -1), image: art.tree, size: random.float(1.2, 2) };
  });
  drawRaycast(screen, OUTDOORS, { eye: { x: 0, y: 0 }, billboards, floor, fog: { color: haze, start: 4, end: 18 } });
}

export const dawn: MazeScene = {
  start(g) {
    const { seconds, best } = g.state;
    if (best === 0 || seconds < best) record.save(g, { seconds });
    g.local(timeOfStart);
    playMusic(g, sounds.dawn);
  },
  update: awaitStart,
  draw(g, screen) {
    const { seconds, best } = g.state;
    drawSunrise(screen, g.time - g.local(timeOfStart), g.display.capabilities.colors);
    headline(screen, 17, "FREE", "white");
    caption(screen, -5, `You escaped in ${clock(seconds)}`);
    caption(screen, -4, best === 0 || seconds < best ? "A new best" : `Best ${clock(best)}`, "gold");
    caption(screen, -2, "Enter to play again   q to quit", "silver");
  },
};

export const lost: MazeScene = {
  start(g) {
    stopMusic(g);
    playSound(g, sounds.dirge);
  },
  update: awaitStart,
  draw(g, screen) {
    const { width, height } = screen;
    for (let ring = 24; ring > 0; ring--)
      screen.circle(width / 2, height / 2, ring * 7, mix("#900018", "black", ring / 24));
    screen.image(frameAt(art.wraith, g.time), width / 2 - 45, 60 + 4 * sin(2 * g.time), { scale: 5 });
    headline(screen, 17, "CAUGHT", "white");
    caption(screen, -4, `The wraith keeps you, and your ${g.state.embers} of ${EMBERS} embers`);
    caption(screen, -2, "Enter to try again   q to quit", "silver");
  },
};
