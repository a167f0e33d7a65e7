import { statSync } from "node:fs";
import { basename, dirname, extname, parse, resolve } from "node:path";
import { type Flags, textFlag, UsageError } from "../command.ts";
import { findGame } from "../find-game.ts";
import { checkAssets } from "./check-assets.ts";
import { withBundler } from "./esbuild.ts";
import { findBun, writeExecutable } from "./executable.ts";
import { buildName } from "./file-name.ts";
import { checkReplaceable, replace } from "./output.ts";
import { writePage } from "./page.ts";
import { survey } from "./survey.ts";

/** How long the process lives on, if a timer that the game set as it loaded keeps it alive. */
const LINGER_MS = 500;

/** `glyphcade build`. */
export async function execute([game]: string[], flags: Flags): Promise<void> {
  const named = textFlag(flags, "out");
  if (named === "") throw new UsageError('Cannot use --out: found "", expected the name of a file');
  const entry = findGame(game);
  const bun = flags.web ? undefined : findBun();
  try {
    await withBundler(async (esbuild) => {
      const project = await survey(esbuild, entry);
      const title = project.name || nameOf(entry);
      const suffix = flags.web ? ".html" : process.platform === "win32" ? ".exe" : "";
      const out = resolve(named ?? defaultPath(buildName(title) + suffix));
      checkReplaceable(out);
      await replace(out, async (draft) => {
        if (bun) await writeExecutable(esbuild, project, bun, draft);
        else await writePage(esbuild, project, title, draft);
        await checkAssets(esbuild, project);
      });
      const count = project.assets.size;
      const megabytes = (statSync(out).size / 1e6).toFixed(2);
      console.log(`Wrote ${out} (${megabytes} MB, with ${count} ${count === 1 ? "asset" : "assets"})`);
    });
  } finally {
    setTimeout(() => process.exit(), LINGER_MS).unref();
  }
}

function nameOf(entry: string): string {
  return basename(entry, extname(entry)) === "index" ? basename(dirname(entry)) : parse(entry).name;
}

function defaultPath(name: string): string {
  // A game's folder often has the game's name.
  return statSync(name, { throwIfNoEntry: false })?.isDirectory() ? resolve(name, name) : name;
}
