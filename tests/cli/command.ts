import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, runtimes } from "../../scripts/runtimes.ts";

export const BIN = join(root, "engine", "cli", "bin.js");

const runtime = typeof Bun !== "undefined" ? "bun" : typeof Deno !== "undefined" ? "deno" : "node";

/** Runs the command on the runtime that runs the tests, with no terminal. */
export function glyphcade(args, cwd = root) {
  const [program, ...flags] = runtimes[runtime].run;
  const { status, stdout, stderr } = spawnSync(program, [...flags, BIN, ...args], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

/** A folder that is removed with its contents. One inside the checkout can import "glyphcade". */
export function scratchFolder({ inCheckout = false } = {}) {
  return mkdtempDisposableSync(inCheckout ? join(root, ".scratch-") : join(tmpdir(), "glyphcade-"));
}
