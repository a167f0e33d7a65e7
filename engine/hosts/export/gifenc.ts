import { createRequire } from "node:module";

/** Colours as `[red, green, blue]`. */
export type Palette = number[][];

interface FrameOptions {
  palette: Palette;
  colorDepth: number;
  /** In milliseconds. */
  delay: number;
  first: boolean;
  transparent: boolean;
  transparentIndex: number;
  dispose: number;
}

interface Gifenc {
  GIFEncoder(options: { auto: false }): {
    writeHeader(): void;
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
    reset(): void;
  };
  quantize(rgba: Uint8Array, maxColors: number): Palette;
  nearestColorIndex(palette: Palette, color: number[]): number;
}

/** gifenc ships no types, and each runtime would import another of its builds, with other exports. */
export const gifenc: Gifenc = createRequire(import.meta.url)("gifenc/dist/gifenc.js");
