import { run } from "../../hosts/terminal/run.ts";
import type { Session } from "../../session/session.ts";
import type { Flags } from "../command.ts";
import { findGame } from "../find-game.ts";
import { settingsOf } from "../play-flags.ts";
import { Loader } from "./loader.ts";
import { describeProblem } from "./problem.ts";
import { Watcher } from "./watcher.ts";
import { Workbench } from "./workbench.ts";

/** `glyphcade dev`. It takes the terminal with an empty game, so that even the first load may fail and be mended. */
export async function execute([game]: string[], flags: Flags): Promise<void> {
  const settings = settingsOf(flags);
  const entry = findGame(game);
  let reload = (): void => {};
  using watcher = new Watcher(() => reload());
  const loader = new Loader(entry, (file) => watcher.add(file));

  const onSession = (session: Session, wake: () => void): void => {
    const workbench = new Workbench(session);
    const load = async (): Promise<void> => {
      watcher.isEager = false;
      try {
        workbench.install(await loader.load());
      } catch (error) {
        watcher.isEager = true;
        workbench.fail(describeProblem(error, loader.lastRead));
      }
      wake();
    };
    // One load at a time, so that a slow one cannot land on top of a later one.
    let loading = load();
    reload = () => {
      loading = loading.then(load);
    };
  };
  await run({}, { ...settings, onSession });
}
