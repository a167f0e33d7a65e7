/** Node and Deno leave the place out of some errors of an `import()`, but each has a checker that gives it. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { builtin } from "../../hosts/terminal/runtime.ts";

/** What Node's checker says of a module that is valid TypeScript but not valid JavaScript. It starts `path:line`. */
export function checkWithNode(path: string): string {
  const input = builtin("node:module").stripTypeScriptTypes(readFileSync(path, "utf8"));
  const { stderr } = spawnSync(process.execPath, ["--input-type=module", "--check"], { input, encoding: "utf8" });
  return stderr.replace("[stdin]", () => path);
}

/** Why Deno could not parse a module, with `path:line` on a second line. */
export function checkWithDeno(path: string): string {
  const options = { input: readFileSync(path), encoding: "utf8", env: { NO_COLOR: "1" } } as const;
  const { stderr } = spawnSync(process.execPath, ["fmt", "--no-config", "-"], options);
  return `${stderr.match(/SyntaxError: (.*)/)?.[1] ?? stderr}\n${path}:${stderr.match(/_stdin\.ts:(\d+)/)?.[1] ?? 1}`;
}
