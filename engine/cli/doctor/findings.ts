import { availableModes, chooseMode } from "../../cells/choose-mode.ts";
import { reportsReleases } from "../../core/capabilities.ts";
import type { Display } from "../../game/display.ts";

/** What the engine has learnt about a terminal, a line for each fact. */
export function findings({ cols, rows, capabilities }: Display): string[] {
  const { name, colors, cellWidth, cellHeight } = capabilities;
  const yesOrNo = (fact: boolean): string => (fact ? "yes" : "no");
  const facts = {
    Terminal: name || "did not give its name",
    Size: `${cols} by ${rows} cells${cellWidth > 0 ? `, each ${cellWidth} by ${cellHeight} pixels` : ""}`,
    Colours: colors,
    Modes: availableModes(capabilities).join(" "),
    "Mode auto": chooseMode("auto", capabilities),
    "Key releases": reportsReleases(capabilities) ? "exact (Kitty keyboard protocol)" : "guessed from repeats",
    "Synchronised output": yesOrNo(capabilities.synchronizedOutput),
    "Mouse in pixels": yesOrNo(capabilities.pixelMouse),
    "Scroll reuse": yesOrNo(capabilities.scrolling),
  };
  return Object.entries(facts).map(([label, fact]) => `${label.padEnd(21)}${fact}`);
}
