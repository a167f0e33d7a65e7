import { Game } from "../game/game.ts";

/** Forgetting `g` is the commonest slip with the kit, and only a type checker would otherwise explain it. */
export function checkGame(g: unknown, call: string): void {
  if (!(g instanceof Game)) throw new TypeError(`Cannot do that without the running game: write ${call}`);
}
