import type { Surface } from "../surface.ts";
import { VERTEX } from "./vertices.ts";

const { COLUMN, ROW, DEPTH, WEIGHT, RED, GREEN, BLUE, U, V } = VERTEX;

/** What triangles and lines are drawn from and into. */
export interface Target {
  readonly surface: Surface;
  readonly depths: Float32Array;
  vertices: Float64Array;
  /** Whether colour and texture vary across a triangle, or its first vertex's colour fills it. */
  varies: boolean;
  /** Empty when there is no texture. */
  texels: Int32Array;
  textureWidth: number;
  textureHeight: number;
}

/**
 * Fills the pixels whose centres are inside a triangle, or on its top or left edge. Every edge is followed from its
 * upper end by the same arithmetic, so two triangles that share one leave no crack and share no pixel.
 *
 * It is one function because most triangles are a pixel or two, and a call for each row would cost more than the row.
 */
export function fillTriangle(target: Target, first: number, second: number, third: number): void {
  const { surface, depths, vertices, varies } = target;
  let a = vertices[second + ROW] < vertices[first + ROW] ? second : first;
  let b = first + second - a;
  if (vertices[third + ROW] < vertices[a + ROW]) {
    b = a;
    a = third;
  } else if (vertices[third + ROW] < vertices[b + ROW]) {
    b = third;
  }
  const c = first + second + third - a - b;

  const ax = vertices[a + COLUMN];
  const ay = vertices[a + ROW];
  const bx = vertices[b + COLUMN];
  const by = vertices[b + ROW];
  const cx = vertices[c + COLUMN];
  const cy = vertices[c + ROW];
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  if (!(Math.abs(area) > 0 && Math.abs(area) < Infinity)) return;
  const longSlope = (cx - ax) / (cy - ay);
  const upperSlope = (bx - ax) / (by - ay);
  const lowerSlope = (cx - bx) / (cy - by);
  // How the shares of b and of c in a pixel change across and down.
  const perArea = 1 / area;
  const bAcross = (cy - ay) * perArea;
  const bDown = (ax - cx) * perArea;
  const cAcross = (ay - by) * perArea;
  const cDown = (bx - ax) * perArea;
  const depthA = vertices[a + DEPTH];
  const depthAcross = (vertices[b + DEPTH] - depthA) * bAcross + (vertices[c + DEPTH] - depthA) * cAcross;
  const depthDown = (vertices[b + DEPTH] - depthA) * bDown + (vertices[c + DEPTH] - depthA) * cDown;

  const { pixels, width, left, right, top, bottom } = surface;
  const word = varies ? 0 : wordOf(vertices, a);
  const endRow = firstPixel(cy, top, bottom);
  for (let row = firstPixel(ay, top, bottom); row < endRow; row++) {
    const down = row - ay;
    const long = ax + down * longSlope;
    const short = row < by ? ax + down * upperSlope : bx + (row - by) * lowerSlope;
    const start = firstPixel(area > 0 ? long : short, left, right);
    const rowStart = Math.imul(row, width);
    const end = (rowStart + firstPixel(area > 0 ? short : long, left, right)) | 0;
    let at = (rowStart + start) | 0;
    let across = start - ax;
    let depth = depthA + across * depthAcross + down * depthDown;
    if (!varies) {
      for (; at < end; at++, depth += depthAcross) {
        if (!(depth > depths[at])) continue;
        depths[at] = depth;
        pixels[at] = word;
      }
      continue;
    }
    for (; at < end; at++, across++, depth += depthAcross) {
      if (!(depth > depths[at])) continue;
      let ofB = across * bAcross + down * bDown;
      let ofC = across * cAcross + down * cDown;
      let ofA = (1 - ofB - ofC) * vertices[a + WEIGHT];
      ofB *= vertices[b + WEIGHT];
      ofC *= vertices[c + WEIGHT];
      const scale = 1 / (ofA + ofB + ofC);
      ofA *= scale;
      ofB *= scale;
      ofC *= scale;
      let red = ofA * vertices[a + RED] + ofB * vertices[b + RED] + ofC * vertices[c + RED];
      let green = ofA * vertices[a + GREEN] + ofB * vertices[b + GREEN] + ofC * vertices[c + GREEN];
      let blue = ofA * vertices[a + BLUE] + ofB * vertices[b + BLUE] + ofC * vertices[c + BLUE];
      const { texels, textureWidth, textureHeight } = target;
      if (texels.length > 0) {
        const u = ofA * vertices[a + U] + ofB * vertices[b + U] + ofC * vertices[c + U];
        const v = ofA * vertices[a + V] + ofB * vertices[b + V] + ofC * vertices[c + V];
        const x = Math.min(((u - Math.floor(u)) * textureWidth) | 0, textureWidth - 1);
        const y = Math.min(((Math.ceil(v) - v) * textureHeight) | 0, textureHeight - 1);
        const texel = texels[(Math.imul(y, textureWidth) + x) | 0];
        // The sign is alpha's top bit: a texel that is more than half transparent is a hole.
        if (texel >= 0) continue;
        red *= (texel & 255) * (1 / 255);
        green *= ((texel >> 8) & 255) * (1 / 255);
        blue *= ((texel >> 16) & 255) * (1 / 255);
      }
      depths[at] = depth;
      pixels[at] = (red + 0.5) | ((green + 0.5) << 8) | ((blue + 0.5) << 16) | (255 << 24);
    }
  }
}

/** Draws a line in its first vertex's colour, one pixel for each visible step along its longer axis. */
export function drawLine({ surface, depths, vertices }: Target, first: number, second: number): void {
  const { pixels, width, left, right, top, bottom } = surface;
  const word = wordOf(vertices, first);
  const isSteep =
    Math.abs(vertices[second + ROW] - vertices[first + ROW]) >
    Math.abs(vertices[second + COLUMN] - vertices[first + COLUMN]);
  const along = isSteep ? ROW : COLUMN;
  const aside = isSteep ? COLUMN : ROW;
  const a = vertices[first + along] < vertices[second + along] ? first : second;
  const b = first + second - a;
  const length = vertices[b + along] - vertices[a + along];
  if (!(length > 0 && length < Infinity)) return;
  const min = isSteep ? top : left;
  const max = isSteep ? bottom : right;
  const end = firstPixel(vertices[b + along] + 0.5, min, max);
  for (let step = firstPixel(vertices[a + along] - 0.5, min, max); step < end; step++) {
    const share = Math.min(1, Math.max(0, (step - vertices[a + along]) / length));
    const other = Math.ceil(vertices[a + aside] + (vertices[b + aside] - vertices[a + aside]) * share - 0.5);
    if (!(isSteep ? other >= left && other < right : other >= top && other < bottom)) continue;
    const at = (isSteep ? step * width + other : other * width + step) | 0;
    const depth = vertices[a + DEPTH] + (vertices[b + DEPTH] - vertices[a + DEPTH]) * share;
    if (!(depth > depths[at])) continue;
    depths[at] = depth;
    pixels[at] = word;
  }
}

/** The first pixel at or after a coordinate, kept within a range. */
function firstPixel(coordinate: number, min: number, max: number): number {
  return coordinate > min ? (coordinate < max ? Math.ceil(coordinate) | 0 : max) : min;
}

function wordOf(vertices: Float64Array, at: number): number {
  const green = (vertices[at + GREEN] + 0.5) << 8;
  return (vertices[at + RED] + 0.5) | green | ((vertices[at + BLUE] + 0.5) << 16) | (255 << 24);
}
