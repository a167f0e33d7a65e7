import { Position } from "glyphcade";
import { sceneMap } from "glyphcade/kit";
import { ahead, GATE, indexOf, isOpen, START } from "../../games/maze/level.ts";
import { cellOf, Ember } from "../../games/maze/round.ts";

/** The first heading on the shortest way to any goal that avoids some cells, if there is one. */
function headingTo(map, from, goals, avoided) {
  const visited = new Set([from, ...avoided].map(indexOf));
  const queue = [{ cell: from, first: undefined }];
  for (const { cell, first } of queue) {
    if (goals.some((goal) => indexOf(goal) === indexOf(cell)) && first !== undefined) return first;
    for (const heading of [0, 1, 2, 3]) {
      const next = ahead(cell, heading);
      if (!isOpen(map, next) || visited.has(indexOf(next))) continue;
      visited.add(indexOf(next));
      queue.push({ cell: next, first: first ?? heading });
    }
  }
}

/** The key to press now, to go for the nearest ember or, if reckless, for the wraith. */
export function nextKey(game, isReckless = false) {
  const { player, wraith } = game.state;
  const map = sceneMap(game);
  if (!player.isWalking) return "ArrowUp";
  if (player.progress > 0.35) return undefined;
  const embers = game.query(Ember).map((ember) => map.cellAt(ember.get(Position).x, ember.get(Position).y));
  const goals = embers.length > 0 ? embers.map(({ col, row }) => ({ x: col, y: row })) : [START];
  const danger = [wraith.cell, ahead(wraith.cell, wraith.heading)];
  const isHome = embers.length === 0 && indexOf(ahead(player.cell, 2)) === indexOf(GATE);
  const heading = isReckless
    ? headingTo(map, player.cell, [cellOf(wraith)], [])
    : isHome
      ? 2
      : headingTo(map, player.cell, goals, danger);
  return [undefined, "ArrowRight", "ArrowDown", "ArrowLeft"][((heading ?? player.heading + 2) - player.heading) & 3];
}

/** Plays a round with key taps alone, at most one in each sixth of a second. */
export function playRound(player, { isReckless = false, until = () => false } = {}) {
  for (let ticks = 0; player.game.scenes.current === "play" && ticks < 18_000 && !until(); ) {
    const key = nextKey(player.game, isReckless);
    if (key) player.press(key);
    player.skip(key ? 10 : 5);
    ticks += key ? 10 : 5;
  }
}
