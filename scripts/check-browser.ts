/**
 * Plays built pages in headless Chromium: `node scripts/check-browser.ts [part of a test's name]`.
 * `CHROMIUM` names the browser, and `SCREENSHOTS` a folder to keep pictures in.
 */
import { existsSync } from "node:fs";
import { installIfMissing, root, runtimes, succeeds } from "./runtimes.ts";

process.env.CHROMIUM ||= "/usr/bin/chromium";
if (!existsSync(process.env.CHROMIUM)) {
  console.error(`Cannot check the browser host: ${process.env.CHROMIUM} is missing. Install Chromium, or set CHROMIUM`);
  process.exit(1);
}
installIfMissing(root);
const names = process.argv.slice(2).map((name) => `--test-name-pattern=${RegExp.escape(name)}`);
const passed = succeeds([...runtimes.node.test, "--test-concurrency=1", ...names, "tests/browser/chromium/*.check.ts"]);
process.exitCode = passed ? 0 : 1;
