import type { VirtualTerminal } from "../../vt/terminal.ts";

/** Turns a terminal's frames into a file, a piece at a time. Times are in seconds from the first frame. */
export interface Film {
  /** Takes the terminal as it now is, and the output that has brought it there since the frame before. */
  frame(terminal: VirtualTerminal, output: string, time: number): void;
  end(time: number): void;
}

/** Where a film's pieces go. */
export type Write = (piece: Uint8Array | string) => void;
