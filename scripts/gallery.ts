/** Draws docs/gallery.md and its pictures: one scene in every mode. `node -C glyphcade-source scripts/gallery.ts` */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { CELL_MODES } from "../engine/core/capabilities.ts";
import { FrameEncoder, type FrameEncoderOptions, type Image } from "../engine/terminal.ts";
import { paint, VirtualTerminal } from "../engine/testing.ts";
import { galleryScene } from "./gallery-scene.ts";
import { root } from "./runtimes.ts";

const COLS = 64;
const ROWS = 20;
const frame = galleryScene(COLS * 4, ROWS * 8);

/** Saves a picture, and returns the Markdown that shows it under its caption. */
function figure(caption: string, { width, height, data }: Image): string {
  const name = `${caption.match(/\w+/g)?.join("-").toLowerCase()}.png`;
  const png = Object.assign(new PNG({ width, height }), { data: Buffer.from(data) });
  writeFileSync(
    join(root, "docs/gallery", name),
    PNG.sync.write(png, { colorType: 2, filterType: 0, deflateStrategy: 0 }),
  );
  return `${caption}<br>![${caption.replaceAll("`", "")}](gallery/${name})`;
}

function screenshot(options: Partial<FrameEncoderOptions>): Image {
  const terminal = new VirtualTerminal({ cols: COLS, rows: ROWS });
  terminal.write(
    new FrameEncoder({ cols: COLS, rows: ROWS, mode: "octant", colors: "truecolor", ...options }).encode(frame),
  );
  return paint(terminal);
}

/** The frame at twice its size, which is how a terminal with cells of 8×16 shows real pixels. */
function doubled(): Image {
  const pixels = new Int32Array(frame.data.buffer);
  const width = frame.width * 2;
  const words = new Int32Array(pixels.length * 4).map(
    (_, at) => pixels[((at / width) >> 1) * frame.width + ((at % width) >> 1)],
  );
  return { width, height: frame.height * 2, data: new Uint8Array(words.buffer) };
}

function table(figures: string[]): string {
  const rows = Iterator.from(figures.keys())
    .filter((at) => at % 2 === 0)
    .map((at) => `| ${figures[at]} | ${figures[at + 1]} |`);
  return ["| | |", "| --- | --- |", ...rows].join("\n");
}

mkdirSync(join(root, "docs/gallery"), { recursive: true });
const modes = CELL_MODES.map((mode) => figure(`\`${mode}\``, screenshot({ mode })));
const depths = (["256", "16", "mono"] as const).flatMap((colors) => [
  figure(`\`${colors}\``, screenshot({ colors })),
  figure(`\`${colors}\`, dithered`, screenshot({ colors, dither: true })),
]);
writeFileSync(
  join(root, "docs/gallery.md"),
  `# Gallery

One ${frame.width}×${frame.height} frame on ${COLS}×${ROWS} cells, in each [mode](rendering.md#modes).
The encoder's bytes were painted by the [virtual terminal](virtual-terminal.md). That draws no images, so the frame
itself stands for \`kitty\` and \`sixel\`.
\`node -C glyphcade-source scripts/gallery.ts\` makes this page.

## Modes

${table([...modes, figure("`kitty`, `sixel`", doubled())])}

## Colour depths

In \`octant\` mode.

${table(depths)}
`,
);
