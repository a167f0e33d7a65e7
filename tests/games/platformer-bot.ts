import { Body, boxOf, raycastMap, sceneMap, tilesUnder } from "glyphcade/kit";
import { Fox } from "../../games/platformer/fox.ts";
import { Enemy } from "../../games/platformer/things.ts";

/** Whether someone looking at the screen would jump now: at a wall, a pit, spikes or an enemy. */
function shouldJump(g, fox) {
  const map = sceneMap(g);
  const box = boxOf(fox);
  const toe = { x: box.x + box.width + 1, y: box.y + box.height - 1 };
  const isClose = ({ x, y }) => x > box.x && x - toe.x < 9 && y > box.y - 3 && y < toe.y;
  return (
    raycastMap(map, toe, { x: toe.x + 2, y: toe.y }) ||
    !raycastMap(map, toe, { x: toe.x, y: toe.y + 99 }) ||
    tilesUnder(map, { ...box, x: box.x + 4 }).some(({ tile }) => tile.type === "spikes") ||
    g.query(Enemy).map(boxOf).some(isClose)
  );
}

/** Runs right and jumps, with keys alone and ten decisions a second, until `isDone` or the ending. */
export function runRight(player, isDone = () => false) {
  const g = player.game;
  while (g.scenes.current === "play" && !isDone() && player.tick < 20_000) {
    const fox = g.first(Fox);
    const body = fox?.get(Body);
    // A legacy terminal stops repeating a key once another is pressed, so a player presses it again.
    if (body?.onGround) player.release().hold("ArrowRight");
    if (body?.onGround && shouldJump(g, fox)) player.hold(" ");
    player.skip(6);
  }
  return player.release();
}
