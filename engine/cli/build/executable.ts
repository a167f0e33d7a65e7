import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bundle } from "./bundle.ts";
import { engineModule, quoted } from "./engine-modules.ts";
import type { Esbuild } from "./esbuild.ts";
import { noticesFor } from "./notices.ts";
import { BUILD_MARK } from "./output.ts";
import type { Project } from "./survey.ts";

/** A file in the folder that a game is started from must not set its variables, or run code in it. */
const NO_AUTOLOAD = ["dotenv", "bunfig", "tsconfig", "package-json"].map((file) => `--no-compile-autoload-${file}`);

/** The command that runs Bun. */
export function findBun(): string {
  if (process.versions.bun) return process.execPath;
  if (spawnSync("bun", ["--version"]).status === 0) return "bun";
  throw new Error(
    'Cannot build an executable: that needs Bun, and "bun" is not on the PATH. ' +
      'Run "npm install --save-dev bun" and then "npx glyphcade build", or make a web page with --web, which needs no Bun',
  );
}

/** Writes a game, its assets and Bun as one program. */
export async function writeExecutable(esbuild: Esbuild, project: Project, bun: string, path: string): Promise<void> {
  // Bun would print the minified source around an error, which helps nobody.
  const main = `import { run } from ${quoted(engineModule("hosts/terminal/run"))};
    try {
      await run((await import(${quoted(project.entry)})).default);
    } catch (error) {
      console.error(String(error));
      process.exit(1);
    }`;
  const { code, metafile } = await bundle(esbuild, project, "runtime", main);
  // Bun would drop a comment.
  const notices = JSON.stringify(noticesFor(metafile, dirname(project.entry)));
  const stamp = `globalThis[Symbol.for(${quoted(BUILD_MARK)})] = ${notices};`;
  // An empty folder, where Bun finds none of the author's settings and has no path of theirs to record.
  using folder = mkdtempDisposableSync(join(tmpdir(), "glyphcade-build-"));
  writeFileSync(join(folder.path, "game.js"), stamp + code);
  const args = ["build", "--compile", "--bytecode", "--format=esm", ...NO_AUTOLOAD, "--outfile=game.exe", "game.js"];
  const { status, stderr, error } = spawnSync(bun, args, { cwd: folder.path, encoding: "utf8" });
  if (status !== 0) throw new Error(`Cannot build an executable, which needs Bun 1.5: ${error?.message ?? stderr}`);
  copyFileSync(join(folder.path, "game.exe"), path);
}
