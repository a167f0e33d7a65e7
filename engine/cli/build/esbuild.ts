import { relative } from "node:path";
import type { BuildFailure, BuildOptions, Metafile } from "esbuild";

/** The bundler. It is optional, and loaded only by this command. */
export type Esbuild = typeof import("esbuild");

/** One module with all that it imports. */
export interface Bundle {
  code: string;
  metafile: Metafile;
}

/** Lends the bundler, and ends its process afterwards. */
export async function withBundler(work: (esbuild: Esbuild) => Promise<void>): Promise<void> {
  const esbuild = await import("esbuild").catch((cause) => {
    throw new Error('Cannot build: esbuild is not installed. Run "npm install --save-dev esbuild"', { cause });
  });
  try {
    await work(esbuild);
  } finally {
    await esbuild.stop();
  }
}

/** Bundles in memory. Paths in the result are relative to `folder`. */
export async function bundleWith(esbuild: Esbuild, folder: string, options: BuildOptions): Promise<Bundle> {
  try {
    const fixed = { bundle: true, format: "esm", write: false, metafile: true, logLevel: "silent" } as const;
    const { outputFiles, metafile } = await esbuild.build({ ...options, ...fixed, absWorkingDir: folder });
    return { code: outputFiles[0].text, metafile };
  } catch (error) {
    const [first] = (error as BuildFailure).errors ?? [];
    if (!first) throw error;
    const file = first.location?.file.replace(/^(?!\/|\w:)/, `${folder}/`);
    throw new Error(`Cannot build ${file ? relative(".", file) : "the game"}: ${first.text}`);
  }
}
