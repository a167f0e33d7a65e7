/**
 * Plays built pages in headless Chromium: `node scripts/check-browser.ts [part of a test's name]`.
 * `CHROMIUM` names the browser, and `SCREENSHOTS` a folder to keep pictures in.
 */
import { findChromium, installIfMissing, root, runtimes, succeeds } from "./runtimes.ts";

if (!findChromium()) {
  console.error("Cannot check the browser host: found no Chromium. Install it, or set CHROMIUM to its path");
  process.exit(1);
}
installIfMissing(root);
const names = process.argv.slice(2).map((name) => `--test-name-pattern=${RegExp.escape(name)}`);
const passed = succeeds([...runtimes.node.test, "--test-concurrency=1", ...names, "tests/browser/chromium/*.check.ts"]);
process.exitCode = passed ? 0 : 1;
