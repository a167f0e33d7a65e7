import type { Sound } from "../kit/sound/sound.ts";
import { findFile } from "./files.ts";

/** Loads an uncompressed WAV file. A relative path starts from the module that makes the call. */
export async function loadSound(path: string | URL): Promise<Sound> {
  const file = findFile(path, loadSound);
  const { decodeWav } = await import("../assets/wav.ts");
  const source = decodeWav(await file.read(), file.name);
  return { duration: source.samples.length / source.rate, source };
}
