/** RGBA pixels, 8 bits a channel, row by row from the top left: frames, sprites and screenshots alike. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** A rectangle of pixels or cells. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The most pixels in one image: 8192 × 8192, or 256 MiB. */
export const MAX_IMAGE_PIXELS = 8192 * 8192;

/** Makes a transparent image. */
export function createImage(width: number, height: number): Image {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`Cannot make an image of ${width}×${height}: width and height must be whole numbers from 1`);
  }
  if (width * height > MAX_IMAGE_PIXELS) {
    throw new RangeError(`Cannot make an image of ${width}×${height}: the limit is ${MAX_IMAGE_PIXELS} pixels`);
  }
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** The pixels as words, 0xaabbggrr. It shares the image's memory, unless that is unaligned and has to be copied. */
export function pixelWords({ width, height, data }: Image): Int32Array {
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, width * height);
}
