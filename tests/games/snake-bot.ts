import { Position, Sprite } from "glyphcade";

const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** Waits for the snake's next move, and gives it as `"x,y"`. */
export function nextMove(player) {
  const { head } = player.state;
  player.until(() => player.state.head !== head, 60);
  return `${player.state.head.x - head.x},${player.state.head.y - head.y}`;
}

/** Heads for the oldest fruit by the shortest free step. */
export function eatUntil(player, score) {
  while (player.state.score < score) {
    const { game: g, state } = player;
    const fruit = g.first(Sprite).get(Position);
    const body = g.query(Position).flatMap((entity) => (entity.has(Sprite) ? [] : entity.get(Position)));
    const [best] = Object.entries(STEPS)
      .map(([key, [x, y]]) => ({ key, x: state.head.x + x, y: state.head.y + y }))
      .filter(({ x, y }) => x > 0 && x < 39 && y > 0 && y < 23 && !body.some((part) => part.x === x && part.y === y))
      .map(({ key, x, y }) => ({ key, distance: Math.abs(x - fruit.x) + Math.abs(y - fruit.y) }))
      .sort((a, b) => a.distance - b.distance);
    nextMove(player.press(best.key));
  }
}
