import { component, type Game } from "glyphcade";
import { saveSlot } from "glyphcade/kit";

export const [WIDTH, HEIGHT] = [80, 48];
/** The status line covers the pixels above this. */
export const TOP = 2;
export const FULL = { shields: 5, power: 4, bombs: 3 };

export const Ship = component({ isSafe: false });
export const Foe = component({ health: 1, fullHealth: 1, worth: 0, gift: -1 });
export const Boss = component();
export const Gift = component({ kind: 0 });
/** The ship's shots, and the foes'. */
export const Bolt = component();
export const Bullet = component();

export const newRun = () => ({ score: 0, best: 0, wave: 0, shields: 5, power: 1, bombs: 2, notice: "" });
export type Reef = Game<ReturnType<typeof newRun>>;

const record = saveSlot("best", { version: 1, initial: { score: 0 } });

export const bestScore = (g: Reef) => record.load(g).score;

export function saveScore(g: Reef) {
  if (g.state.score > bestScore(g)) record.save(g, { score: g.state.score });
}

/** Shows a line of text for a moment. */
export function announce(g: Reef, notice: string) {
  g.state.notice = notice;
  g.after(2, () => {
    if (g.state.notice === notice) g.state.notice = "";
  });
}
