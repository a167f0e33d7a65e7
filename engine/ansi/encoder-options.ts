import type { QuantiserOptions } from "../cells/quantiser.ts";
import type { TextLayer } from "../cells/text-layer.ts";
import { isPixelMode } from "../cells/viewport.ts";
import {
  BASIC_CAPABILITIES,
  type Capabilities,
  COLOR_DEPTHS,
  type ColorDepth,
  FITS,
  type Fit,
  MODES,
  type Mode,
} from "../core/capabilities.ts";
import { type Color, swapRedBlue, toRgb } from "../core/color.ts";
import { type Image, MAX_IMAGE_PIXELS } from "../core/image.ts";

/** The terminal that a `FrameEncoder` writes to, and how frames should look on it. */
export interface FrameEncoderOptions {
  cols: number;
  rows: number;
  mode: Mode;
  colors: ColorDepth;
  /** The largest error allowed in a colour channel, to save bytes. Default 0. */
  tolerance?: number;
  /** How a frame of another shape is placed. Default `"letterbox"`. */
  fit?: Fit;
  /** The characters of `"ascii"` mode, darkest first. */
  ramp?: string;
  /** Whether to dither when there are few colours. Default false. */
  dither?: boolean;
  /** The colour around the picture. Default black. */
  background?: Color;
  /** What the terminal can do. Default: what xterm can. */
  capabilities?: Partial<Capabilities>;
}

/** Options that have been checked, with defaults filled in. */
export interface EncoderSettings extends QuantiserOptions {
  capabilities: Capabilities;
}

const MAX_SIDE = 4096;
/** An encoder takes up to about 200 bytes a cell. */
const MAX_CELLS = 2048 * 2048;

/** Checks options and fills in the defaults. */
export function settle(options: FrameEncoderOptions): EncoderSettings {
  if (typeof options !== "object" || options === null)
    refuse("make an encoder", show(options), "{ cols, rows, mode, colors }");
  const { cols, rows, mode, colors, fit = "letterbox", ramp, dither = false, background = 0 } = options;
  const capabilities = { ...BASIC_CAPABILITIES, ...options.capabilities };
  checkWhole({ cols, rows }, 1);
  if (isPixelMode(mode)) checkWhole({ cellWidth: capabilities.cellWidth, cellHeight: capabilities.cellHeight }, 0);
  if (cols * rows > MAX_CELLS) refuse("make an encoder", `${cols}×${rows} cells`, `at most ${MAX_CELLS}`);
  checkChoice("mode", mode, MODES);
  checkChoice("colors", colors, COLOR_DEPTHS);
  checkChoice("fit", fit, FITS);
  return { cols, rows, mode, colors, fit, ramp, dither, background: swapRedBlue(toRgb(background)), capabilities };
}

/** Throws unless a tolerance makes sense. */
export function checkTolerance(tolerance: number): void {
  if (typeof tolerance === "number" && tolerance >= 0 && tolerance <= 255) return;
  refuse("set the tolerance", show(tolerance), "a number from 0 to 255");
}

/** Throws unless a frame is whole, and its text fits the grid. */
export function checkFrame(frame: Image, text: TextLayer | undefined, { cols, rows }: EncoderSettings): void {
  const action = "encode a frame";
  if (typeof frame !== "object" || frame === null) refuse(action, show(frame), "{ width, height, data }");
  const { width, height, data } = frame;
  const isWhole = Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0;
  if (!isWhole || width * height > MAX_IMAGE_PIXELS) {
    const expected = `a width and height that are whole numbers from 1, and at most ${MAX_IMAGE_PIXELS} pixels`;
    refuse(action, `the size ${show(width)}×${show(height)}`, expected);
  }
  if (!ArrayBuffer.isView(data) || data.BYTES_PER_ELEMENT !== 1) {
    refuse(action, `data of type ${data?.constructor?.name}`, "a Uint8Array or Uint8ClampedArray");
  }
  if (data.length < width * height * 4) {
    refuse(action, `${data.length} bytes of data`, `${width * height * 4} for ${width}×${height} RGBA pixels`);
  }
  if (text && (text.cols !== cols || text.rows !== rows)) {
    refuse(action, `a text layer of ${text.cols}×${text.rows} cells`, `${cols}×${rows}`);
  }
}

function checkWhole(values: Record<string, number>, least: number): void {
  for (const [name, value] of Object.entries(values)) {
    if (Number.isInteger(value) && value >= least && value <= MAX_SIDE) continue;
    refuse("make an encoder", `${name} ${show(value)}`, `a whole number from ${least} to ${MAX_SIDE}`);
  }
}

function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  refuse("make an encoder", `${name} ${show(value)}`, `one of ${choices.map(show).join(", ")}`);
}

function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function refuse(action: string, found: string, expected: string): never {
  throw new RangeError(`Cannot ${action}: found ${found}, expected ${expected}`);
}
