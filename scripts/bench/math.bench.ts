/** Prints a hash of each function's results. Where the hashes of two runtimes differ, so would a replay. */
import { createHash } from "node:crypto";
import { atan2, cos, hypot, Random, sin } from "../../engine/index.ts";
import { measure, printTable } from "./measure.ts";

const COUNT = 100_000;
const random = new Random(1);
const inputs = Float64Array.from({ length: COUNT + 1 }, () => random.float(0, 10));
const results = new Float64Array(COUNT);

const natives = (["sin", "cos", "atan2", "hypot", "pow", "exp", "sqrt"] as const).map((name) => [
  `Math.${name}`,
  Math[name],
]);
const functions: Record<string, (a: number, b: number) => number> = {
  ...Object.fromEntries(natives),
  sin,
  cos,
  atan2,
  hypot,
};

printTable(
  Object.entries(functions).map(([name, work]) => {
    const fill = () => {
      for (let index = 0; index < COUNT; index++) results[index] = work(inputs[index], inputs[index + 1]);
    };
    const time = measure(fill, { warmUpMs: 30, sampleMs: 30 });
    const hash = createHash("sha256").update(new Uint8Array(results.buffer)).digest("hex").slice(0, 8);
    return { function: name, "ns a call": (time * 1e6) / COUNT, "hash of results": hash };
  }),
);
