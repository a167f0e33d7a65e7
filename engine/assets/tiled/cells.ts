/** Decodes a tile layer's cells, from any of Tiled's encodings. */
import { type Inflate, messageOf } from "../asset-file.ts";
import type { RawLayer } from "./schema.ts";
import type { Source } from "./source.ts";

const BYTES_PER_CELL = 4;
const MAX_CELL = 0xffffffff;
const [COMMA, SPACE, ZERO] = [44, 32, 48];

/** Exactly `count` cells. Compressed data is never inflated past that. */
export function decodeCells(
  data: RawLayer["data"],
  count: number,
  { encoding, compression }: RawLayer,
  source: Source,
  inflate: Inflate,
): Uint32Array {
  let cells: Uint32Array;
  try {
    if (typeof data !== "string") cells = fromList(data);
    else if (encoding === "csv") cells = fromCsv(data);
    else {
      const bytes = Uint8Array.fromBase64(data);
      cells = fromBytes(compression ? inflate(bytes, compression, count * BYTES_PER_CELL) : bytes);
    }
  } catch (cause) {
    throw source.error(`the tile data is damaged (${messageOf(cause)})`, undefined, cause);
  }
  if (cells.length !== count) throw source.error(`there are ${cells.length} cells, expected ${count}`);
  return cells;
}

function fromList(list: unknown[]): Uint32Array {
  const cells = new Uint32Array(list.length);
  for (let index = 0; index < list.length; index++) {
    const cell = list[index];
    if (typeof cell !== "number" || cell >>> 0 !== cell) throw notATile(index);
    cells[index] = cell;
  }
  return cells;
}

/** One pass with no strings made: splitting a million cells takes ten times as long. */
function fromCsv(text: string): Uint32Array {
  const cells = new Uint32Array((text.length + 1) >> 1);
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code <= SPACE) continue;
    const start = at;
    let cell = 0;
    for (; code >= ZERO && code <= ZERO + 9; code = ++at < text.length ? text.charCodeAt(at) : COMMA) {
      cell = cell * 10 + code - ZERO;
    }
    if (at === start || cell > MAX_CELL || (code !== COMMA && code > SPACE)) throw notATile(count);
    cells[count++] = cell;
  }
  return cells.slice(0, count);
}

/** Tiled's cells are little-endian, as is every machine that the runtimes support. */
function fromBytes(bytes: Uint8Array): Uint32Array {
  if (bytes.length % BYTES_PER_CELL !== 0) throw new Error("it ends part-way through a cell");
  return new Uint32Array(new Uint8Array(bytes).buffer);
}

function notATile(index: number): Error {
  return new Error(`cell ${index + 1} is not a tile number`);
}
