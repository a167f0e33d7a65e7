/** Builds `dist/`, because Node and Deno refuse TypeScript under `node_modules`. It keeps the source's layout. */
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, succeeds } from "./runtimes.ts";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });
const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
if (!succeeds([process.execPath, tsc, "-p", "tsconfig.build.json"])) process.exit(1);
cpSync(join(root, "assets"), join(dist, "assets"), { recursive: true });
