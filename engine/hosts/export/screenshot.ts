import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "../../assets/asset-file.ts";
import { encodePng } from "../../assets/png.ts";
import { paint } from "../../vt/paint/painter.ts";
import { VirtualTerminal } from "../../vt/terminal.ts";

const MAX_NAME_LENGTH = 40;

/** Paints a full repaint's bytes into `NAME-1.png`, or the next free number, and gives the path that it wrote. */
export function saveScreenshot(bytes: Uint8Array, cols: number, rows: number, gameName = "", folder = "."): string {
  const terminal = new VirtualTerminal({ cols, rows });
  terminal.write(bytes);
  const png = encodePng(paint(terminal));
  const words = gameName.slice(0, MAX_NAME_LENGTH).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["screenshot"];
  for (let number = 1; ; number++) {
    const path = resolve(folder, `${words.join("-").toLowerCase()}-${number}.png`);
    try {
      writeFileSync(path, png, { flag: "wx" });
      return path;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === "EEXIST") continue;
      throw new Error(`Cannot save the screenshot ${path}: ${messageOf(cause)}`, { cause });
    }
  }
}
