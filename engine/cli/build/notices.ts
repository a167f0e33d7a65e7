import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Metafile } from "esbuild";
import { ownRoot } from "../own-package.ts";

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LEADING_COMMENTS = /^(?:\/\*[\s\S]*?\*\/\s*)+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** The licence of the engine and of each package that has code in a bundle, whose paths start from `folder`. */
export function noticesFor({ outputs }: Metafile, folder: string): string {
  const packages = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => PACKAGE_FOLDER.exec(resolve(folder, path)) ?? [])
    .filter((root) => existsSync(join(root, "package.json")));
  return [...new Set([ownRoot(), ...packages.sort()])].map(noticeOf).join("\n\n\n");
}

function noticeOf(root: string): string {
  const { name, version, license = "no licence stated" } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const texts = readdirSync(root, { withFileTypes: true })
    .filter((file) => !file.isDirectory() && NOTICE_FILE.test(file.name))
    .map((file) => readFileSync(join(root, file.name), "utf8").trim());
  return [`${name} ${version} (${license.type ?? license})`, ...(texts.length > 0 ? texts : headersIn(root))].join(
    "\n\n",
  );
}

/** A package with no licence file, such as xterm.js, has its notice at the top of its code. */
function headersIn(root: string): Set<string> {
  const sources = globSync(["*.{js,mjs}", "*/*.{js,mjs}"], { cwd: root }).sort();
  const headers = sources.flatMap((path) => LEADING_COMMENTS.exec(readFileSync(join(root, path), "utf8"))?.[0] ?? []);
  return new Set(headers.filter((header) => /copyright|licen[cs]e/i.test(header)).map((header) => header.trim()));
}
