import type { InputEvent } from "../../core/input-event.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { keyId } from "../../input/key-names.ts";

const KEPT_EVENTS = 100;
const BAR_CELLS_A_SECOND = 15;

/** The input that a game would get: the latest events, and each held key with the time that it went down. */
export class InputView {
  #lines: string[] = [];
  readonly #held = new Map<string, { key: string; since: number }>();

  update(g: Game): void {
    for (const event of g.input.events) {
      if (event.type === "key" && event.action === "press")
        this.#held.set(keyId(event), { key: event.key, since: g.time });
      if (event.type === "key" && event.action === "release") this.#held.delete(keyId(event));
      if (event.type !== "mouse" || event.action !== "move")
        this.#lines.push(`${g.time.toFixed(2)}  ${describe(event)}`);
    }
    this.#lines = this.#lines.slice(-KEPT_EVENTS);
  }

  draw(g: Game, screen: Screen): void {
    const { col, row, x, y } = g.input.mouse;
    const half = screen.cols >> 1;
    screen.text(1, 2, "Events", { bold: true });
    screen.text(1, 3, this.#lines.slice(-Math.max(1, screen.rows - 5)).join("\n"), { color: "silver" });
    screen.text(half, 2, `Mouse at cell ${col}, ${row} and pixel ${Math.floor(x)}, ${Math.floor(y)}`, { bold: true });
    screen.text(half, 4, "Held", { bold: true });
    for (const [index, { key, since }] of [...this.#held.values()].entries()) {
      const bar = "#".repeat(Math.min(half, 1 + (g.time - since) * BAR_CELLS_A_SECOND));
      screen.text(half, 5 + index, `${JSON.stringify(key).padEnd(13)}${bar}`, { color: "lime" });
    }
    screen.pixel(x, y, "gold");
  }
}

function describe(event: InputEvent): string {
  if (event.type === "focus") return event.focused ? "focus gained" : "focus lost";
  if (event.type === "paste") return `paste of ${event.text.length} characters`;
  const subject = event.type === "key" ? JSON.stringify(event.key) : `${event.button} at ${event.col}, ${event.row}`;
  return `${event.action.padEnd(8)}${[...event.mods, subject].join("+")}`;
}
