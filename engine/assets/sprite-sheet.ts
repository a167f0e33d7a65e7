import { createImage, type Image, type Rect } from "../core/image.ts";

/** Pictures shown one after another. */
export interface Clip {
  readonly frames: readonly Image[];
  /** How long each frame shows, in seconds. */
  readonly durations: readonly number[];
  /** How many times it plays before it rests on its last frame: `Infinity` for a loop. */
  readonly plays: number;
}

/** The pictures cut from one image, and the animations made of them. */
export interface SpriteSheet<Name extends string = string> {
  readonly frames: readonly Image[];
  readonly clips: Readonly<Record<Name, Clip>>;
}

/** How a clip is timed. */
export interface ClipOptions {
  /** Frames a second. Default 10. */
  fps?: number;
  /** Default true. */
  loop?: boolean;
}

/** How pictures of one size are laid out in an image. */
export interface Grid {
  /** The size of one picture. */
  width: number;
  height: number;
  /** Pixels around the whole grid. */
  margin?: number;
  /** Pixels between pictures. */
  spacing?: number;
}

/** A grid, and its animations as lists of frame numbers. */
export interface SheetOptions<Name extends string> extends Grid, ClipOptions {
  clips?: Record<Name, ClipEntry>;
}

type ClipEntry = readonly number[] | (ClipOptions & { frames: readonly number[] });

/** Makes an animation of pictures. */
export function clip(frames: readonly Image[], { fps = 10, loop = true }: ClipOptions = {}): Clip {
  if (frames.length === 0) throw new RangeError("Cannot make a clip of no frames: expected at least one");
  if (!(fps > 0 && fps < Infinity)) throw new RangeError(`Cannot play ${fps} frames a second: expected more than 0`);
  return { frames, durations: frames.map(() => 1 / fps), plays: loop ? Infinity : 1 };
}

/** The picture that a clip shows some seconds after its start. */
export function frameAt({ frames, durations, plays }: Clip, seconds: number): Image {
  const total = clipSeconds(durations);
  // The nudge keeps a sum of ticks that falls a rounding error short from holding a frame for one tick more.
  const time = Math.max(0, seconds) + 1e-9;
  let left = time < total * plays ? time % total : total;
  let index = 0;
  while (index < frames.length - 1 && left >= durations[index]) left -= durations[index++];
  return frames[index];
}

/** The length of one play. */
export function clipSeconds(durations: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < durations.length; index++) total += durations[index];
  return total;
}

/** Cuts an image into a grid of frames, numbered from 0 in reading order. */
export function spriteSheet<Name extends string = never>(image: Image, options: SheetOptions<Name>): SpriteSheet<Name> {
  const frames = gridCells(image, options).map((cell) => crop(image, cell));
  const clips = Object.entries<ClipEntry>(options.clips ?? {}).map(([name, entry]) => {
    const settings = { ...options, ...("frames" in entry ? entry : { frames: entry }) };
    const pictures = settings.frames.map((index) => {
      if (frames[index]) return frames[index];
      throw new RangeError(`Cannot use frame ${index} in the clip "${name}": expected 0 to ${frames.length - 1}`);
    });
    return [name, clip(pictures, settings)];
  });
  return { frames, clips: Object.fromEntries(clips) };
}

/** Where each whole cell of a grid lies in an image. */
function gridCells(image: Image, { width, height, margin = 0, spacing = 0 }: Grid): Rect[] {
  const whole = [width - 1, height - 1, margin, spacing].every((value) => Number.isInteger(value) && value >= 0);
  if (!whole || margin + width > image.width || margin + height > image.height) {
    throw new RangeError(
      `Cannot cut frames of ${width}×${height} (margin ${margin}, spacing ${spacing}) from an image of ` +
        `${image.width}×${image.height}: expected whole numbers that fit at least one frame`,
    );
  }
  const cells: Rect[] = [];
  for (let y = margin; y + height <= image.height; y += height + spacing) {
    for (let x = margin; x + width <= image.width; x += width + spacing) cells.push({ x, y, width, height });
  }
  return cells;
}

/** Whether a rectangle lies wholly in an image of some size. */
export function fits({ x, y, width, height }: Rect, size: { width: number; height: number }): boolean {
  return x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height;
}

/** Copies a part of an image into a new one, or to a place in `target`. Both rectangles must fit. */
export function crop(image: Image, part: Rect, target = createImage(part.width, part.height), x = 0, y = 0): Image {
  for (let row = 0; row < part.height; row++) {
    const start = ((part.y + row) * image.width + part.x) * 4;
    target.data.set(image.data.subarray(start, start + part.width * 4), ((y + row) * target.width + x) * 4);
  }
  return target;
}
