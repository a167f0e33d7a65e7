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

/** Deno gives V8's syntax errors a line of the JavaScript that it made. This puts the source's line in the message. */
export function withSourceLine(message: string, madeByDeno: ReadonlyMap<string, string>): string {
  return message.replace(/ at (file:\S+):(\d+):(\d+)$/, (place, url, line, column) => {
    const encoded = madeByDeno.get(url)?.match(/sourceMappingURL=data:.*base64,(\S+)/)?.[1];
    if (!encoded) return place;
    const map = new (builtin("node:module").SourceMap)(JSON.parse(Buffer.from(encoded, "base64").toString()));
    const entry = map.findEntry(line - 1, column - 1);
    return "originalLine" in entry ? `\n${url}:${entry.originalLine + 1}` : place;
  });
}

/** Why Deno could not parse a module, with `path:line` on a second line. */
export function checkWithDeno(path: string): string {
  const options = { input: readFileSync(path), encoding: "utf8", env: { NO_COLOR: "1" } } as const;
  const { stderr } = spawnSync(process.execPath, ["fmt", "--no-config", "-"], options);
  return `${stderr.match(/SyntaxError: (.*)/)?.[1] ?? stderr}\n${path}:${stderr.match(/_stdin\.ts:(\d+)/)?.[1] ?? 1}`;
}
