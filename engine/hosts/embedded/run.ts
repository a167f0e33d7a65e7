/** Stands in for the terminal's `run` in a page, which starts the game's default export by itself. */
export async function run(): Promise<void> {
  throw new Error('Cannot run a game on a terminal from a web page. Call run only under "if (import.meta.main)"');
}
