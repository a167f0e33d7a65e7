import { builtin } from "../hosts/terminal/runtime.ts";

/** Where the `glyphcade` package is, as a module at this path or URL would import it. */
export function packageRootFor(module: string): string {
  const manifestPath = builtin("node:module").createRequire(module).resolve("glyphcade/package.json");
  return builtin("node:fs").realpathSync(builtin("node:path").dirname(manifestPath));
}

/** The folder of the copy of glyphcade that is running. */
export function ownRoot(): string {
  return packageRootFor(import.meta.url);
}

/** The running copy's `package.json`. */
export function manifest(): { version: string; files: string[]; devDependencies?: Record<string, string> } {
  return JSON.parse(builtin("node:fs").readFileSync(builtin("node:path").join(ownRoot(), "package.json"), "utf8"));
}
