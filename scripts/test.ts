/** Runs the one test suite on each runtime: `npm test -- [bun|node|deno]... [part of a path]...` */
import { globSync } from "node:fs";
import { chooseRuntimes, installIfMissing, root, succeeds } from "./runtimes.ts";

installIfMissing(root);
const { chosen, words } = chooseRuntimes(process.argv.slice(2));
const files = globSync("tests/**/*.test.ts", { cwd: root })
  .filter((file) => words.length === 0 || words.some((word) => file.includes(word)))
  .map((file) => `./${file}`)
  .sort();
if (files.length === 0) throw new Error(`Cannot run tests: no file under tests/ matches ${words.join(" or ")}`);

const failed: string[] = [];
for (const [name, { test }] of chosen) {
  console.log(`\n== ${name} ==`);
  if (!succeeds([...test, ...files])) failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nTests failed on ${failed.join(", ")}`);
  process.exitCode = 1;
}
