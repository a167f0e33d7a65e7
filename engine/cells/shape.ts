import { SPACE } from "../core/cell-grid.ts";
import type { Rect } from "../core/image.ts";
import { codePoints } from "./block-glyphs.ts";
import type { CellStyle } from "./cell-style.ts";
import * as packed from "./packed-cells.ts";
import { strokeAt } from "./strokes.ts";

const { asThinInk, BLANK, CELL_WORDS, isFlat, luma, RED_BLUE, setCell } = packed;

/** Tones, darkest first. None of them leans, so that only edges look like lines. */
const TONES = " ..::;+oxx##88@@";
/** The least difference in brightness about a cell at which an edge is looked for. */
const EDGE_CONTRAST = 22;

/** ASCII that draws edges with characters of their shape, and the surfaces between them with a ramp of tones. */
export class ShapeStyle implements CellStyle {
  readonly grain = { width: 2, height: 4 };
  /** All of printable ASCII, in order. */
  readonly glyphs = Int32Array.from({ length: 95 }, (_, glyph) => SPACE + glyph);
  readonly solid = 0;
  readonly #cols: number;
  readonly #paper: number;
  readonly #toneByLuma: Uint8Array;
  /** The brightness of every sample on the screen, inside a border of one. */
  readonly #lumas: Uint8Array;
  readonly #lumaView: DataView;
  /** For each cell: its darkest sample's brightness, and its brightest sample. */
  readonly #darkest: Uint8Array;
  readonly #brightest: Int32Array;

  constructor(cols: number, rows: number, paper: number) {
    this.#cols = cols;
    this.#paper = paper;
    const tones = codePoints(TONES);
    const dark = luma(paper);
    this.#toneByLuma = new Uint8Array(256).map((_, level) => {
      const share = Math.max(0, level - dark) / (256 - dark);
      return share < 0.04 ? BLANK : tones[Math.floor(((share + Math.sqrt(share)) / 2) * tones.length)] - SPACE;
    });
    this.#lumas = new Uint8Array((cols * 2 + 2) * (rows * 4 + 2));
    this.#lumaView = new DataView(this.#lumas.buffer);
    this.#darkest = new Uint8Array(cols * rows);
    this.#brightest = new Int32Array(cols * rows);
  }

  /** Gives each cell its tone, and notes what `finish` needs. */
  fitRow(samples: Int32Array, count: number, cells: Int32Array, start: number): void {
    const lumas = this.#lumaView;
    const darkests = this.#darkest;
    const brightests = this.#brightest;
    const toneByLuma = this.#toneByLuma;
    const paper = this.#paper;
    const lumaStride = this.#cols * 2 + 2;
    const stride = count * 2;
    let cell = (start / CELL_WORDS) | 0;
    const corner = this.#cornerOf(cell % this.#cols, (cell / this.#cols) | 0) + lumaStride + 1;
    for (let x = 0, at = start; x < stride; x += 2, at += CELL_WORDS, cell++) {
      let color = samples[x];
      if (isFlat(samples, x, stride)) {
        const level = luma(color);
        const pair = level | (level << 8);
        lumas.setUint16(corner + x, pair, true);
        lumas.setUint16(corner + x + lumaStride, pair, true);
        lumas.setUint16(corner + x + 2 * lumaStride, pair, true);
        lumas.setUint16(corner + x + 3 * lumaStride, pair, true);
        darkests[cell] = level;
        brightests[cell] = color;
      } else {
        let darkest = 255;
        let peak = 0;
        let sum = 0;
        let redBlue = 0;
        for (let i = x, to = corner + x; i < stride * 4; i += stride, to += lumaStride) {
          const left = samples[i];
          const right = samples[i + 1];
          const leftLuma = luma(left);
          const rightLuma = luma(right);
          lumas.setUint16(to, leftLuma | (rightLuma << 8), true);
          darkest = Math.min(darkest, leftLuma, rightLuma);
          // With its brightness in the top bits, the largest number is the brightest colour.
          peak = Math.max(peak, ((leftLuma >> 2) << 24) | left, ((rightLuma >> 2) << 24) | right);
          sum = (sum + left + right) | 0;
          redBlue = (redBlue + (left & RED_BLUE) + (right & RED_BLUE)) | 0;
        }
        darkests[cell] = darkest;
        brightests[cell] = peak & 0xffffff;
        color = ((redBlue >> 3) & RED_BLUE) | (((sum - redBlue) >> 3) & 0xff00);
      }
      const glyph = toneByLuma[luma(color)];
      setCell(cells, at, glyph, glyph === BLANK ? paper : asThinInk(color), paper);
    }
  }

  /** Draws the edges, which needs the rows above and below. */
  finish(cells: Int32Array, area: Readonly<Rect>): void {
    this.#extendBorder(area);
    for (let y = 0; y < area.height; y++) this.#drawEdges(cells, area, y);
  }

  #drawEdges(cells: Int32Array, area: Readonly<Rect>, y: number): void {
    const cols = this.#cols;
    const darkest = this.#darkest;
    const brightest = this.#brightest;
    const { width } = area;
    const up = y > 0 ? cols : 0;
    const down = y < area.height - 1 ? cols : 0;
    const corner = this.#cornerOf(area.x, area.y + y);
    for (let x = 0, cell = (area.y + y) * cols + area.x; x < width; x++, cell++) {
      const beside = Math.min(darkest[x > 0 ? cell - 1 : cell], darkest[x < width - 1 ? cell + 1 : cell]);
      const dark = Math.min(darkest[cell], beside, darkest[cell - up], darkest[cell + down]);
      const bright = luma(brightest[cell]);
      if (bright - dark < EDGE_CONTRAST + (dark >> 3)) continue;
      const stroke = strokeAt(this.#lumaView, corner + x * 2, cols * 2 + 2, dark, bright);
      if (stroke === "") continue;
      setCell(cells, cell * CELL_WORDS, stroke.charCodeAt(0) - SPACE, asThinInk(brightest[cell]), this.#paper);
    }
  }

  /** Repeats the picture's outermost samples around it, so that its own border is not taken for an edge. */
  #extendBorder({ x, y, width, height }: Readonly<Rect>): void {
    const lumas = this.#lumas;
    const stride = this.#cols * 2 + 2;
    const top = this.#cornerOf(x, y);
    const bottom = top + (height * 4 + 1) * stride;
    for (let left = top + stride; left < bottom; left += stride) {
      lumas[left] = lumas[left + 1];
      lumas[left + width * 2 + 1] = lumas[left + width * 2];
    }
    lumas.copyWithin(top, top + stride, top + stride + width * 2 + 2);
    lumas.copyWithin(bottom, bottom - stride, bottom - stride + width * 2 + 2);
  }

  /** The place in `#lumas` that is above and to the left of a cell's first sample. */
  #cornerOf(col: number, row: number): number {
    return row * 4 * (this.#cols * 2 + 2) + col * 2;
  }
}
