/** Writes large saves until it is killed or one fails. */
import { writeSync } from "node:fs";
import { fileStorage } from "../../engine/hosts/file-storage.ts";

try {
  for (let count = 0; count < 1000; count++) {
    fileStorage("game").write("a", String(count % 10).repeat(2_000_000));
    writeSync(1, "wrote\n");
  }
} catch (error) {
  writeSync(1, `failed: ${error}\n`);
}
