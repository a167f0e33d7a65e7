import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import { exportReplay } from "../hosts/export/export-replay.ts";
import { readReplay } from "../hosts/replay-file.ts";
import { type Flags, textFlag, UsageError, wholeFlag } from "./command.ts";
import { BUNDLED_GAMES, bundledGame, findGame, indexIn, loadGame } from "./find-game.ts";

/** `glyphcade export`. */
export async function execute([replay]: string[], flags: Flags): Promise<void> {
  const [from, to, fps] = ["from", "to", "fps"].map((name) => wholeFlag(flags, name));
  const { game: name } = readReplay(replay);
  const named = textFlag(flags, "game");
  const game = named === undefined ? await gameCalled(name) : await loadGame(findGame(named));

  const { dir, name: stem } = parse(replay);
  const out = resolve(textFlag(flags, "out") ?? resolve(dir, `${stem}.gif`));
  if (flags.out === undefined && existsSync(out)) {
    throw new Error(`Cannot export ${out}: it exists. Name it with --out to replace it`);
  }
  await exportReplay(game, resolve(replay), out, { from, to, fps, check: !flags["no-check"] });
  console.log(`Wrote ${out}`);
}

/** A replay names its game but never a path, so that exporting someone else's cannot choose what code is run. */
async function gameCalled(name: string) {
  const local = indexIn(".") && (await loadGame(findGame(".")));
  if (local && (local.name ?? "") === name) return local;
  if (Object.hasOwn(BUNDLED_GAMES, name)) return loadGame(bundledGame(name));
  throw new UsageError(`Cannot find the replay's game, ${JSON.stringify(name)}, in this folder: name it with --game`);
}
