import { gunzipSync, inflateSync, zstdDecompressSync } from "node:zlib";
import type { Inflate } from "../assets/asset-file.ts";

const DECOMPRESSORS = { zlib: inflateSync, gzip: gunzipSync, zstd: zstdDecompressSync };

/** Decompresses with the runtime's own zlib. */
export const inflate: Inflate = (bytes, format, maxBytes) => {
  try {
    return DECOMPRESSORS[format](bytes, { maxOutputLength: Math.max(1, maxBytes) });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_BUFFER_TOO_LARGE") throw cause;
    throw new RangeError(`it holds more than the ${maxBytes} bytes expected`, { cause });
  }
};
