import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, runtimes } from "../../scripts/runtimes.ts";
import { BIN, scratchFolder } from "../cli/command.ts";

const runtime = typeof Bun !== "undefined" ? "bun" : typeof Deno !== "undefined" ? "deno" : "node";

/** A folder of files that can import "glyphcade". It is removed with them. */
export function project(files) {
  const folder = scratchFolder({ inCheckout: true });
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, name)), { recursive: true });
    writeFileSync(join(folder.path, name), contents);
  }
  return folder;
}

/** The source of a game that does nothing, after some lines of its own. */
export function gameWith(lines = "", name = "plain") {
  return `import { defineGame, loadImage } from "glyphcade";
    ${lines}
    export default defineGame({ name: ${JSON.stringify(name)} });`;
}

/** Runs a command to its end, with no terminal. */
export function execute([program, ...args], cwd, variables = {}) {
  const env = { ...process.env, ...variables };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  return { status, stdout, stderr };
}

/** Runs `glyphcade build` on the runtime that runs the tests. It finds only the programs in `PATH`. */
export function build(args, cwd, PATH = join(root, "node_modules", ".bin")) {
  return execute([process.execPath, ...runtimes[runtime].run.slice(1), BIN, "build", ...args], cwd, { PATH });
}

/** The program in a built page. */
export function programIn(page) {
  return JSON.parse(
    /<script type="application\/json" id="program">(.*?)<\/script>/s.exec(readFileSync(page, "utf8"))[1],
  );
}
