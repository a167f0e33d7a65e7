/** Stands in for hosts/inflate.ts in a page. A browser's own decompressor is asynchronous, and the readers are not. */
import { gunzipSync, unzlibSync } from "fflate";
import { decompress } from "fzstd";
import type { Inflate } from "../../assets/asset-file.ts";

const DECOMPRESSORS = { zlib: unzlibSync, gzip: gunzipSync, zstd: decompress };

/** Checks the size only afterwards: a page holds no file that the build has not already read within that limit. */
export const inflate: Inflate = (bytes, format, maxBytes) => {
  const inflated = DECOMPRESSORS[format](bytes);
  if (inflated.length > maxBytes) throw new RangeError(`it holds more than the ${maxBytes} bytes expected`);
  return inflated;
};
