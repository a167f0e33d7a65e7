import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deno } from "../../hosts/terminal/runtime.ts";
import { bundle } from "./bundle.ts";
import { quoted } from "./engine-modules.ts";
import type { Esbuild } from "./esbuild.ts";
import type { Project } from "./survey.ts";

const REFUSED = 3;
const PATIENCE_MS = 120_000;

/**
 * Imports the bundled game in another process, so that the author hears of an asset that it cannot reach, such as one
 * with an absolute path, before a player does.
 */
export async function checkAssets(esbuild: Esbuild, project: Project): Promise<void> {
  if (project.assets.size === 0) return;
  const main = `await import(${quoted(project.entry)}).catch((error) => {
      if (error?.name !== "AssetError") return;
      process.stderr.write(error.file);
      process.exit(${REFUSED});
    });
    process.exit(0);`;
  using folder = mkdtempDisposableSync(join(tmpdir(), "glyphcade-check-"));
  const script = join(folder.path, "check.mjs");
  writeFileSync(script, (await bundle(esbuild, project, "runtime", main)).code);
  const args = deno ? ["run", "-qA", "--no-config", script] : [script];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: PATIENCE_MS });
  if (status !== REFUSED) return;
  throw new Error(
    `Cannot build: the built game would not find ${stderr.split("\n").at(-1)}. ` +
      'Give a path relative to the module that calls the loader, and import the loader there from "glyphcade"',
  );
}
