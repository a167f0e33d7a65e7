import { messageOf } from "../../assets/asset-file.ts";
import type { GameDefinition } from "../../game/definition.ts";
import { Attachment, type AttachOptions } from "./attach.ts";
import { addParts, showNotice } from "./parts.ts";

/** What a built page offers to scripts and to the console, as `window.glyphcade`. */
export interface PageGlobal {
  /** The game that was attached last. */
  current: Attachment;
  /** Starts another run of the game, in an element. */
  attach(parent: HTMLElement, options?: AttachOptions): Attachment;
}

/** Fills a built page with its game. The game is imported late, so that an error as it loads can be shown. */
export async function openPage(load: () => Promise<{ default: GameDefinition }>): Promise<void> {
  try {
    const { default: game } = await load();
    const onTitle = (title: string): void => {
      document.title = title;
    };
    const glyphcade: PageGlobal = {
      current: new Attachment(document.body, game, { onTitle }),
      attach(parent, options) {
        glyphcade.current = new Attachment(parent, game, options);
        return glyphcade.current;
      },
    };
    Object.assign(window, { glyphcade });
    // The game's own timers and promises throw past the host.
    window.addEventListener("error", ({ error }) => error && glyphcade.current.fail(error));
    window.addEventListener("unhandledrejection", ({ reason }) => glyphcade.current.fail(reason));
  } catch (error) {
    console.error(error);
    const message = `The game could not start.\n\n${messageOf(error)}`;
    showNotice(addParts(document.body, "Game"), message, "Restart", () => location.reload());
  }
}
