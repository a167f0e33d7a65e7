import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The checkout's top folder. */
export const root = join(import.meta.dirname, "..");

const installed = (name: string): string => join(root, "node_modules", ".bin", name);

/** For each runtime, the command that runs a file and the one that runs tests, with `glyphcade` as the source here. */
export const runtimes = {
  bun: { run: [installed("bun"), "run"], test: [installed("bun"), "test", "--timeout=120000"] },
  node: { run: ["node", "-C", "glyphcade-source"], test: ["node", "-C", "glyphcade-source", "--test"] },
  deno: {
    run: [installed("deno"), "run", "-qA", "--config", join(root, "deno.json")],
    test: [installed("deno"), "test", "-qA", "--no-check"],
  },
};

/** Runs a command on this terminal, and says whether it succeeded. */
export function succeeds([command, ...args]: string[], cwd = root): boolean {
  return spawnSync(command, args, { cwd, stdio: "inherit" }).status === 0;
}

/** Installs a folder's packages unless npm already has. Bun's own install leaves no such mark, nor every binary. */
export function installIfMissing(folder: string): void {
  if (existsSync(join(folder, "node_modules", ".package-lock.json"))) return;
  if (!succeeds(["npm", "ci"], folder)) throw new Error(`Cannot install the packages in ${folder}: npm ci failed`);
}

/** Splits arguments into the runtimes that they name (all, if none) and the other words. */
export function chooseRuntimes(args: string[]) {
  const named = Object.entries(runtimes).filter(([name]) => args.includes(name));
  return {
    chosen: named.length > 0 ? named : Object.entries(runtimes),
    words: args.filter((arg) => !(arg in runtimes)),
  };
}

/** The browser that `CHROMIUM` names, or else the `chromium` on the `PATH`, if it exists. */
export function findChromium(): string | undefined {
  const { CHROMIUM, PATH = "" } = process.env;
  return (CHROMIUM ? [CHROMIUM] : PATH.split(delimiter).map((folder) => join(folder, "chromium"))).find((path) =>
    existsSync(path),
  );
}
