import { existsSync, type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";

/** An editor saves in several steps, and a formatter may follow it. */
const SETTLE_MS = 25;

/** Watches the folders of files, and not the files themselves, because editors save by replacing them. */
export class Watcher implements Disposable {
  /** While true, any change in those folders counts: a game that failed to load may be waiting for a new file. */
  isEager = false;
  readonly #files = new Set<string>();
  readonly #folders = new Map<string, FSWatcher>();
  readonly #onChange: () => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add(file: string): void {
    this.#files.add(file);
    const folder = dirname(file);
    if (this.#folders.has(folder)) return;
    if (!existsSync(folder)) this.add(folder);
    else
      this.#folders.set(
        folder,
        watch(folder, (_, name) => this.#changed(folder, name)).on("error", () => this.#drop(folder)),
      );
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    for (const folder of this.#folders.keys()) this.#drop(folder);
  }

  #changed(folder: string, name: string | null): void {
    const isGone = !existsSync(folder);
    if (isGone) {
      this.#drop(folder);
      this.add(folder);
    }
    if (!isGone && !this.isEager && name !== null && !this.#files.has(join(folder, name))) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#onChange, SETTLE_MS);
  }

  #drop(folder: string): void {
    this.#folders.get(folder)?.close();
    this.#folders.delete(folder);
  }
}
