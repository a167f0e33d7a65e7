/** Runs each benchmark on each runtime, one at a time: `npm run bench -- [bun|node|deno]... [part of a name]...` */
import { globSync } from "node:fs";
import { join } from "node:path";
import { chooseRuntimes, installIfMissing, root, succeeds } from "../runtimes.ts";

installIfMissing(root);
installIfMissing(import.meta.dirname);
const { chosen, words } = chooseRuntimes(process.argv.slice(2));
for (const file of globSync("*.bench.ts", { cwd: import.meta.dirname }).sort()) {
  if (words.length > 0 && !words.some((word) => file.includes(word))) continue;
  for (const [name, { run }] of chosen) {
    console.log(`\n## ${file.replace(".bench.ts", "")} on ${name}\n`);
    if (!succeeds([...run, join(import.meta.dirname, file)])) process.exitCode = 1;
  }
}
