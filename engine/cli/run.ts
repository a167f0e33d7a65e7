import { run } from "../hosts/terminal/run.ts";
import { type Flags, UsageError } from "./command.ts";
import { bundledGame, findGame, loadGame } from "./find-game.ts";
import { settingsOf } from "./play-flags.ts";

/** `glyphcade run`. */
export async function execute([game]: string[], flags: Flags): Promise<void> {
  const settings = settingsOf(flags);
  if (game !== undefined) return run(await loadGame(findGame(game)), settings);
  if (settings.record || settings.replay) throw new UsageError("Cannot record or replay the menu: GAME is missing");

  const { chooseGame } = await import("./menu.ts");
  for (let chosen = await chooseGame(settings); chosen; chosen = await chooseGame(settings, chosen)) {
    await run(await loadGame(bundledGame(chosen)), settings);
  }
}
