import { AssertionError } from "node:assert";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { decodePng, encodePng } from "../../assets/png.ts";
import type { Image, Rect } from "../../core/image.ts";
import { CELL_HEIGHT, CELL_WIDTH } from "../../vt/input-modes.ts";
import { findFile } from "../files.ts";
import { inflate } from "../inflate.ts";
import { compareImages } from "./image-diff.ts";

/** How close a picture must be to its fixture. By default, every pixel must be the same. */
export interface SnapshotOptions {
  /** The largest difference in a colour channel, 0 to 255, that counts as none. */
  tolerance?: number;
  /** How many pixels may differ. */
  allowedPixels?: number;
}

const HOW_TO_ACCEPT = "If the new picture is right, run the test with UPDATE_SNAPSHOTS=1.";

/**
 * Compares any image with a PNG fixture, and throws if they differ. A relative path starts from the calling module.
 * A missing fixture is written, unless `CI` is set. Only `UPDATE_SNAPSHOTS=1` replaces one.
 */
export function matchSnapshot(image: Image, path: string | URL, options: SnapshotOptions = {}): void {
  matchFixture(image, findFile(path, matchSnapshot).name, options, false);
}

/** `matchSnapshot` for a full path. With `inCells`, a failure also says which of the terminal's cells differ. */
export function matchFixture(image: Image, path: string, options: SnapshotOptions, inCells: boolean): void {
  const { tolerance = 0, allowedPixels = 0 } = options;
  if (!(tolerance >= 0 && allowedPixels >= 0)) {
    const found = `a tolerance of ${tolerance} and ${allowedPixels} allowed pixels`;
    throw new RangeError(`Cannot match a snapshot with ${found}: expected numbers from 0`);
  }
  if (!/\.png$/i.test(path)) throw new TypeError(`Cannot use ${path} as a snapshot: expected a name that ends in .png`);
  const [actualPath, diffPath] = ["actual", "diff"].map((kind) => `${path.slice(0, -4)}.${kind}.png`);
  const fail = (problem: string, diff?: Image): never => {
    writePng(actualPath, image);
    if (diff) writePng(diffPath, diff);
    const files = `  actual: ${actualPath}${diff ? `\n  diff:   ${diffPath}` : ""}`;
    throw new AssertionError({ message: `Snapshot ${path} ${problem}.\n${files}\n${HOW_TO_ACCEPT}` });
  };
  for (const stale of [actualPath, diffPath]) rmSync(stale, { force: true });

  if (process.env.UPDATE_SNAPSHOTS === "1") {
    // Runtimes compress differently, so a fixture whose pixels are right is left alone, to keep diffs quiet.
    if (!holds(path, image)) record(path, image, "w");
  } else if (!existsSync(path)) {
    if (process.env.CI) fail("is missing, and CI is set");
    record(path, image, "wx");
  } else {
    const expected = readPng(path);
    if (sizeOf(expected) !== sizeOf(image)) fail(`is ${sizeOf(expected)} pixels, and the picture is ${sizeOf(image)}`);
    const { count, bounds, picture } = compareImages(expected, image, tolerance);
    if (count <= allowedPixels) return;
    fail(
      `does not match: ${count} of ${image.width * image.height} pixels differ, ${placeOf(bounds, inCells)}`,
      picture,
    );
  }
}

function sizeOf({ width, height }: Image): string {
  return `${width}×${height}`;
}

function placeOf({ x, y, width, height }: Rect, inCells: boolean): string {
  const span = (start: number, length: number, unit = 1): string =>
    `${Math.floor(start / unit)} to ${Math.floor((start + length - 1) / unit)}`;
  const cells = ` (columns ${span(x, width, CELL_WIDTH)}, rows ${span(y, height, CELL_HEIGHT)})`;
  return `at x ${span(x, width)}, y ${span(y, height)}${inCells ? cells : ""}`;
}

function holds(path: string, image: Image): boolean {
  try {
    const fixture = readPng(path);
    return sizeOf(fixture) === sizeOf(image) && compareImages(fixture, image, 0).count === 0;
  } catch {
    return false;
  }
}

function record(path: string, image: Image, flag: "w" | "wx"): void {
  writePng(path, image, flag);
  console.warn(`Wrote the snapshot ${path}. Look at it, then commit it.`);
}

function readPng(path: string): Image {
  return decodePng(readFileSync(path), path, inflate);
}

function writePng(path: string, image: Image, flag = "w"): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, encodePng(image), { flag });
}
