import { Position, Velocity } from "glyphcade";
import { boxOf } from "glyphcade/kit";
import { Bullet, Foe, HEIGHT, Ship, TOP } from "../../games/shooter/state.ts";

/** It taps at most five times a second, as a person can. */
export const TICKS_PER_TAP = 12;
const TAP = { seconds: 0.12, pixels: 4.6 };
const MOVES = [
  { key: undefined, x: 0, y: 0 },
  { key: "ArrowUp", x: 0, y: -1 },
  { key: "ArrowDown", x: 0, y: 1 },
  { key: "ArrowLeft", x: -1, y: 0 },
  { key: "ArrowRight", x: 1, y: 0 },
];

/** The key to tap now, if any: the move that keeps clear of danger and lines up with a foe, or else a bomb. */
export function chooseKey(g) {
  const ship = g.first(Ship);
  if (!ship) return g.scenes.current === "play" ? undefined : "Enter";
  const start = boxOf(ship);
  const threats = [...g.query(Bullet), ...g.query(Foe)].map((e) => ({ ...boxOf(e), speed: { ...e.get(Velocity) } }));
  const target = g.query(Foe).find((foe) => foe.get(Position).x > start.x + 8);
  const lane = target ? boxOf(target).y + boxOf(target).height / 2 : HEIGHT / 2;

  const rated = MOVES.map((move) => {
    let danger = 0;
    let [x, y] = [start.x, start.y];
    for (let time = 0.04; time < 0.6; time += 0.04) {
      const gone = Math.min(1, time / TAP.seconds) * TAP.pixels;
      x = Math.max(2.5, start.x + move.x * gone);
      y = Math.max(TOP + 2, Math.min(HEIGHT - 3, start.y + move.y * gone));
      for (const threat of threats) {
        const across = Math.abs(threat.x + threat.width / 2 + threat.speed.x * time - x - 0.5) - threat.width / 2;
        const down = Math.abs(threat.y + threat.height / 2 + threat.speed.y * time - y - 0.5) - threat.height / 2;
        if (Math.max(across, down) < 1.1) danger += 1 / time;
      }
    }
    return { ...move, danger, cost: 100 * danger + Math.abs(y - lane) + Math.abs(x - 10) / 2 };
  });
  const [best] = rated.sort((a, b) => a.cost - b.cost);
  return best.danger > 8 && g.state.bombs > 0 ? "x" : best.key;
}

/** Plays until a condition holds, or the round is over. */
export function flyUntil(player, isReached) {
  while (!isReached(player.game) && player.game.scenes.current === "play") {
    const key = chooseKey(player.game);
    if (key) player.press(key);
    player.skip(TICKS_PER_TAP);
  }
  return player;
}
