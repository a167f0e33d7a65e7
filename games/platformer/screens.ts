import { frameAt, type Screen } from "glyphcade";
import { drawMap, sceneMap } from "glyphcade/kit";
import { levels, logo, poses } from "./assets.ts";
import { type Ember, isLegacy } from "./state.ts";

const STRIP = "#0c0c20";

/** With few colours the backdrop would only hide the course, so it is left out. */
export function drawLevel(g: Ember, screen: Screen) {
  const { colors } = g.display.capabilities;
  drawMap(g, screen, colors === "16" || colors === "mono" ? ["course"] : undefined);
}

export function drawStatus(g: Ember, screen: Screen) {
  const { x, y, width } = screen.picture;
  const { lives, score, best } = g.state;
  const heart = g.display.capabilities.glyphs === "ascii" ? "* " : "♥ ";
  screen.text(x + 1, y, heart.repeat(lives), { color: "#ff6b81" });
  screen.text(x + (width >> 1), y, `${sceneMap(g).properties.title}`, { color: "white", align: "center" });
  screen.text(x + width - 2, y, `${score}  Best ${Math.max(best, score)}`, { color: "gold", align: "right" });
}

function caption(screen: Screen, y: number, text: string, color = "white") {
  const { col, row } = screen.cellAt(screen.width / 2, y);
  screen.text(col, row, text, { color, align: "center" });
}

export function drawTitle(g: Ember, screen: Screen) {
  screen.camera();
  screen.image(logo, (screen.width - logo.width) / 2, 5);
  screen.image(frameAt(poses.run, g.time), 35, 29);
  caption(screen, 16, "Light the three beacons before nightfall");
  caption(screen, 20, g.state.best > 0 ? `Space to play   Best ${g.state.best}` : "Space to play", "gold");
  screen.rect(0, 42, screen.width, 6, STRIP);
  caption(screen, 44, `Arrows run   Space jumps   ${isLegacy(g) ? "Down stops   " : ""}P pauses   M mutes   Q quits`);
}

export function drawBanner(screen: Screen, title: string, color: string, text: string) {
  screen.rect(0, 36, screen.width, 12, STRIP);
  screen.print(screen.width / 2, 38, title, color, { align: "center" });
  caption(screen, 44, text);
}

export function drawEnding({ state }: Ember, screen: Screen) {
  const score = `${state.score > state.best ? "A new best" : "Score"}: ${state.score}   Space to play again`;
  if (state.level < levels.length) drawBanner(screen, "GAME OVER", "#ff6b81", `The beacons stay dark.\n${score}`);
  else drawBanner(screen, "ALL ALIGHT!", "gold", `Three beacons burn, and every fox finds the way home.\n${score}`);
}
