import type { Game } from "glyphcade";
import { saveSlot } from "glyphcade/kit";

export const newRun = () => ({ level: 0, lives: 5, score: 0, best: 0, checkpoint: { x: 0, y: 0 } });
export type Ember = Game<ReturnType<typeof newRun>>;

export const record = saveSlot("best", { version: 1, initial: { score: 0 } });

export function addScore(g: Ember, points: number) {
  g.state.score += points;
  if (g.state.score > g.state.best) record.save(g, { score: g.state.score });
}

/** A legacy terminal reports no releases, so the engine can only guess how long a key is held. */
export const isLegacy = (g: Ember) => (g.display.capabilities.keyboardFlags & 2) === 0;
