import type { Rect } from "../../core/image.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../../vt/input-modes.ts";
import { Line } from "../../vt/line.ts";
import { type CellLook, CellLooks } from "../../vt/paint/painter.ts";
import type { VirtualTerminal } from "../../vt/terminal.ts";
import type { Film, Write } from "./film.ts";
import { choosePalette } from "./gif-palette.ts";
import { gifenc, type Palette } from "./gifenc.ts";

/** A GIF counts delays in hundredths of a second, in 16 bits. Browsers slow any below 2 down to 10. */
const LEAST_DELAY = 2;
const MOST_DELAY = 0xffff;
/** The disposal method that leaves a frame in place under the next. */
const KEEP = 1;
/** Where a frame's left and top lie in its bytes: after the graphic control extension and the image separator. */
const POSITION_OFFSET = 9;

interface Change extends CellLook {
  col: number;
  row: number;
  before: CellLook | undefined;
}

/** A rectangle of pixels in which the slot after the palette's last means "unchanged". */
interface Patch extends Rect {
  indices: Uint8Array;
  palette: Palette;
}

/** Writes a looping GIF. Each frame holds only the cells that changed, and one with no change only adds to a delay. */
export class Gif implements Film {
  readonly #write: Write;
  readonly #cols: number;
  readonly #rows: number;
  readonly #encoder = gifenc.GIFEncoder({ auto: false });
  readonly #looks = new CellLooks();
  readonly #outside = new Line(1);
  readonly #shown: (CellLook | undefined)[];
  /** A frame is written once the next change says how long it stays. */
  #pending: { patch: Patch; time: number } | undefined;
  #isFirst = true;

  /** `cols` and `rows` are the most that the terminal will have. */
  constructor(write: Write, cols: number, rows: number) {
    this.#write = write;
    this.#cols = cols;
    this.#rows = rows;
    this.#shown = new Array(cols * rows).fill(undefined);
  }

  frame(terminal: VirtualTerminal, output: string, time: number): void {
    const changes = this.#pending && output === "" ? [] : this.#takeChanges(terminal);
    if (changes.length === 0) return;
    this.#flush(time);
    this.#pending = { patch: patchOf(changes), time };
  }

  end(time: number): void {
    this.#flush(time);
    this.#encoder.finish();
    this.#write(this.#encoder.bytesView());
  }

  #takeChanges(terminal: VirtualTerminal): Change[] {
    const changes: Change[] = [];
    const dirty = new Set(terminal.takeDirtyRows());
    for (let row = 0; row < this.#rows; row++) {
      const line = terminal.storedLine(row);
      if (line && !dirty.has(row)) continue;
      for (let col = 0, cell = row * this.#cols; col < this.#cols; col++, cell++) {
        const look = line && col < line.cols ? this.#looks.at(line, col) : this.#looks.at(this.#outside, 0);
        const { bitmap, ink, paper } = look;
        const shown = this.#shown[cell];
        if (shown?.bitmap === bitmap && shown.ink === ink && shown.paper === paper) continue;
        this.#shown[cell] = { bitmap, ink, paper };
        changes.push({ bitmap, ink, paper, col, row, before: shown });
      }
    }
    return changes;
  }

  #flush(time: number): void {
    if (!this.#pending) return;
    const encoder = this.#encoder;
    let { patch } = this.#pending;
    // Rounding the times, and not the gaps, keeps a long film in step.
    let left = Math.round(time * 100) - Math.round(this.#pending.time * 100);
    do {
      const { x, y, width, height, indices, palette } = patch;
      const first = this.#isFirst;
      if (first) encoder.writeHeader();
      encoder.writeFrame(indices, width, height, {
        palette: [...palette, [0, 0, 0]],
        colorDepth: 32 - Math.clz32(palette.length),
        delay: 10 * Math.max(Math.min(left, MOST_DELAY), LEAST_DELAY),
        transparent: !first,
        transparentIndex: palette.length,
        dispose: KEEP,
        first,
      });
      const bytes = encoder.bytesView();
      // gifenc puts every frame at the top left corner.
      if (!first) bytes.set([x & 255, x >> 8, y & 255, y >> 8], POSITION_OFFSET);
      this.#write(bytes);
      encoder.reset();
      this.#isFirst = false;
      left -= MOST_DELAY;
      patch = { x: 0, y: 0, width: 1, height: 1, indices: Uint8Array.of(1), palette: [[0, 0, 0]] };
    } while (left > 0);
  }
}

/** The changes are in reading order. */
function patchOf(changes: Change[]): Patch {
  const top = changes[0].row;
  const left = changes.reduce((least, { col }) => Math.min(least, col), Infinity);
  const width = (changes.reduce((most, { col }) => Math.max(most, col), 0) + 1 - left) * CELL_WIDTH;
  const height = (changes[changes.length - 1].row + 1 - top) * CELL_HEIGHT;
  const { palette, slots } = choosePalette(changes.flatMap(({ ink, paper }) => [ink, paper]));
  const indices = new Uint8Array(width * height).fill(palette.length);
  for (const { bitmap, ink, paper, col, row, before } of changes) {
    const [inkSlot = 0, paperSlot = 0] = [slots.get(ink), slots.get(paper)];
    let at = (row - top) * CELL_HEIGHT * width + (col - left) * CELL_WIDTH;
    for (let y = 0; y < CELL_HEIGHT; y++, at += width) {
      for (let x = 0, bit = 0x80; x < CELL_WIDTH; x++, bit >>= 1) {
        // Leaving out the pixels that stay, even within a cell, makes a scrolling picture about a fifth smaller.
        const old = before && (before.bitmap[y] & bit ? before.ink : before.paper);
        if (old !== (bitmap[y] & bit ? ink : paper)) indices[at + x] = bitmap[y] & bit ? inkSlot : paperSlot;
      }
    }
  }
  return { x: left * CELL_WIDTH, y: top * CELL_HEIGHT, width, height, indices, palette };
}
