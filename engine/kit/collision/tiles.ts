/** Boxes and rays against a tilemap. Outside the map, nothing blocks. */
import type { Tile } from "../../assets/map-parts.ts";
import type { Tilemap } from "../../assets/tilemap.ts";
import type { Rect } from "../../core/image.ts";
import { clamp, type Vector } from "../../core/math.ts";
import { hitAt, type RayHit, rayBetween, rayToPacked } from "./shapes.ts";

/** An edge this near a cell's counts as on it, so that rounding never wedges a box in a wall. */
const SKIN = 1e-6;

/** Where a box came to rest. */
export interface Sweep extends Vector {
  /** The side that was stopped: -1 left, 1 right, or 0. */
  hitX: number;
  /** -1 top, 1 bottom, or 0. */
  hitY: number;
}

/** A tile and its cell. */
export interface PlacedTile {
  col: number;
  row: number;
  tile: Tile;
}

/**
 * Moves a box by `dx`, `dy`, sliding along solid tiles and landing on one-way ones unless `dropThrough`. No speed
 * takes it through a tile. Tiles that it already overlaps do not hold it.
 */
export function sweep(map: Tilemap, box: Readonly<Rect>, dx: number, dy: number, dropThrough = false): Sweep {
  const { width, height } = box;
  if (!Number.isFinite(box.x + box.y + width + height + dx + dy)) {
    throw new RangeError(`Cannot move a box at ${box.x}, ${box.y} by ${dx}, ${dy}: expected finite numbers`);
  }
  const end: Sweep = { x: box.x, y: box.y, hitX: 0, hitY: 0 };
  // Each step goes across and then down, so a long diagonal takes many, to keep to its line.
  const cells = Math.min(Math.abs(dx) / map.tileWidth, Math.abs(dy) / map.tileHeight);
  const steps = clamp(Math.ceil(4 * cells), 1, 4 * (map.cols + map.rows) + 1);
  for (let step = 1; step <= steps; step++) {
    if (dx !== 0 && end.hitX === 0) {
      const wanted = box.x + dx * (step / steps);
      const wall = firstWall(map, false, end.x, width, wanted, end.y, height, false);
      end.x = wall ?? wanted;
      if (wall !== undefined) end.hitX = Math.sign(dx);
    }
    if (dy !== 0 && end.hitY === 0) {
      const wanted = box.y + dy * (step / steps);
      const wall = firstWall(map, true, end.y, height, wanted, end.x, width, dy > 0 && !dropThrough);
      end.y = wall ?? wanted;
      if (wall !== undefined) end.hitY = Math.sign(dy);
    }
  }
  return end;
}

/** Where a box of `length` stops on one axis between `from` and `to`, if it does. `side` and `breadth` are the other. */
function firstWall(
  map: Tilemap,
  isVertical: boolean,
  from: number,
  length: number,
  to: number,
  side: number,
  breadth: number,
  oneWayBlocks: boolean,
): number | undefined {
  const size = isVertical ? map.tileHeight : map.tileWidth;
  const sideSize = isVertical ? map.tileWidth : map.tileHeight;
  const least = isVertical ? map.row : map.col;
  const most = least + (isVertical ? map.rows : map.cols) - 1;
  const leastSide = isVertical ? map.col : map.row;
  const firstSide = Math.max(leastSide, firstCell(side, sideSize));
  const lastSide = Math.min(leastSide + (isVertical ? map.cols : map.rows) - 1, lastCell(side, breadth, sideSize));

  const step = to > from ? 1 : -1;
  const first =
    step > 0
      ? Math.max(least, Math.ceil((from + length - SKIN) / size))
      : Math.min(most, Math.floor((from + SKIN) / size) - 1);
  const last = step > 0 ? Math.min(most, Math.ceil((to + length) / size) - 1) : Math.max(least, Math.floor(to / size));
  for (let line = first; (last - line) * step >= 0; line += step) {
    for (let cell = firstSide; cell <= lastSide; cell++) {
      const blocking = isVertical ? map.blockingAt(cell, line) : map.blockingAt(line, cell);
      if (blocking === "solid" || (oneWayBlocks && blocking === "oneWay")) {
        return step > 0 ? line * size - Math.max(length, 2 * SKIN) : (line + 1) * size;
      }
    }
  }
  return undefined;
}

function firstCell(start: number, size: number): number {
  return Math.floor((start + SKIN) / size);
}

function lastCell(start: number, length: number, size: number): number {
  return Math.max(firstCell(start, size), Math.floor((start + length - SKIN) / size));
}

/** The tiles that a box overlaps, in reading order: for each cell, the one that `map.tileAt` gives. */
export function tilesUnder(map: Tilemap, box: Readonly<Rect>, layer?: string): PlacedTile[] {
  const found: PlacedTile[] = [];
  const lastCol = Math.min(map.col + map.cols - 1, lastCell(box.x, box.width, map.tileWidth));
  const lastRow = Math.min(map.row + map.rows - 1, lastCell(box.y, box.height, map.tileHeight));
  for (let row = Math.max(map.row, firstCell(box.y, map.tileHeight)); row <= lastRow; row++) {
    for (let col = Math.max(map.col, firstCell(box.x, map.tileWidth)); col <= lastCol; col++) {
      const tile = map.tileAt(col, row, layer);
      if (tile) found.push({ col, row, tile });
    }
  }
  return found;
}

/** The first solid cell on the line between two points, or the first one-way cell whose top it comes down onto. */
export function raycastMap(
  map: Tilemap,
  from: Vector,
  to: Vector,
): (RayHit & { col: number; row: number }) | undefined {
  const ray = rayBetween(from, to);
  const { bounds, tileWidth, tileHeight } = map;
  const entry = rayToPacked(ray, [bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height, 0], 0);
  if (!entry) return undefined;
  const stepX = Math.sign(ray.dx);
  const stepY = Math.sign(ray.dy);
  const [lastCol, lastRow] = [map.col + map.cols - 1, map.row + map.rows - 1];
  // A ray that starts on a cell's edge is in the cell that it heads into.
  let col = clamp(stepX < 0 ? Math.ceil(entry.x / tileWidth) - 1 : Math.floor(entry.x / tileWidth), map.col, lastCol);
  let row = clamp(stepY < 0 ? Math.ceil(entry.y / tileHeight) - 1 : Math.floor(entry.y / tileHeight), map.row, lastRow);
  let { distance } = entry;
  let { x: normalX, y: normalY } = entry.normal;
  if (distance === 0 && stepY > 0 && ray.y === row * tileHeight) [normalX, normalY] = [0, -1];
  while (distance <= ray.length && col >= map.col && col <= lastCol && row >= map.row && row <= lastRow) {
    const blocking = map.blockingAt(col, row);
    if (blocking === "solid" || (blocking === "oneWay" && normalY < 0)) {
      return { ...hitAt(ray, distance, { x: normalX, y: normalY }), col, row };
    }
    const toCol = stepX === 0 ? Infinity : ((stepX > 0 ? col + 1 : col) * tileWidth - ray.x) / ray.dx;
    const toRow = stepY === 0 ? Infinity : ((stepY > 0 ? row + 1 : row) * tileHeight - ray.y) / ray.dy;
    distance = Math.min(toCol, toRow);
    normalX = toCol < toRow ? -stepX : 0;
    normalY = toCol < toRow ? 0 : -stepY;
    col -= normalX;
    row -= normalY;
  }
  return undefined;
}
