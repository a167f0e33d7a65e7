import { FrameEncoder, TextLayer } from "../../engine/terminal.ts";
import { cellOf, linesOf, openTerminal, send } from "../ansi/terminal.ts";

/** What xterm.js shows for one frame, stretched over the grid unless `options` say otherwise. */
export function shown(frame, cols, rows, options = {}, write = undefined) {
  const terminal = openTerminal(cols, rows);
  const encoder = new FrameEncoder({ cols, rows, mode: "half", colors: "truecolor", fit: "stretch", ...options });
  const text = new TextLayer(cols, rows);
  write?.(text);
  send(terminal, encoder.encode(frame, text));
  const cells = Array.from({ length: cols * rows }, (_, cell) =>
    cellOf(terminal, cell % cols, Math.floor(cell / cols)),
  );
  const lines = linesOf(terminal);
  terminal.dispose();
  return { lines, cells };
}
