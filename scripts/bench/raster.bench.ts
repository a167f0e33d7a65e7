/** Each 2D drawing call into 400 × 200 pixels, beside Skia doing the same. */
import { createCanvas, ImageData, type SKRSContext2D } from "@napi-rs/canvas";
import { Canvas, type Image, type ImageOptions, Random } from "../../engine/index.ts";
import { measure, printTable } from "./measure.ts";

const [WIDTH, HEIGHT] = [400, 200];
const canvas = new Canvas(WIDTH, HEIGHT);
const skia = createCanvas(WIDTH, HEIGHT).getContext("2d");
skia.imageSmoothingEnabled = false;
const random = new Random(1);
const xs = Array.from({ length: 10_000 }, () => random.int(-8, WIDTH - 8));
const ys = xs.map(() => random.int(-8, HEIGHT - 8));

type Ours = (x: number, y: number) => void;
type Theirs = (context: SKRSContext2D, x: number, y: number) => void;
const rows: Record<string, string | number>[] = [];

function compare(name: string, calls: number, ours: Ours, theirs?: Theirs): void {
  const time = { warmUpMs: 60, sampleMs: 100 };
  const ms = measure(() => {
    canvas.clear(0);
    for (let call = 0; call < calls; call++) ours(xs[call], ys[call]);
  }, time);
  const row = { Drawing: name, Calls: calls, "glyphcade ms": ms, "Skia ms": "", "Times as fast": "" };
  if (theirs === undefined) return void rows.push(row);
  const peerMs = measure(() => {
    skia.clearRect(0, 0, WIDTH, HEIGHT);
    for (let call = 0; call < calls; call++) theirs(skia, xs[call], ys[call]);
    // Skia only records calls until its pixels are read.
    skia.getImageData(0, 0, WIDTH, HEIGHT);
  }, time);
  rows.push({ ...row, "Skia ms": peerMs, "Times as fast": peerMs / ms });
}

function compareImage(name: string, calls: number, image: Image, options?: ImageOptions, theirs?: Theirs): void {
  const copy = createCanvas(image.width, image.height);
  copy.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(image.data), image.width), 0, 0);
  compare(
    name,
    calls,
    (x, y) => canvas.image(image, x, y, options),
    (context, x, y) => {
      if (theirs === undefined) return context.drawImage(copy, x, y);
      context.save();
      theirs(context, x, y);
      context.drawImage(copy, 0, 0);
      context.restore();
    },
  );
}

/** A square image of random colours, with the given opacity at each distance (0 to 1) from its centre. */
function art(size: number, opacity: (distance: number) => number): Image {
  const image = new Canvas(size, size);
  for (let at = 0; at < size * size; at++) {
    const [x, y] = [at % size, Math.floor(at / size)];
    const distance = Math.hypot(2 * x + 1 - size, 2 * y + 1 - size) / size;
    image.pixel(x, y, random.int(0, 0xffffff), { alpha: opacity(distance) });
  }
  return image;
}

const disc = art(16, (distance) => +(distance < 1));
const tile = art(16, () => 1);
const glow = art(16, (distance) => 1 - distance);
const lace = art(16, () => random.int(0, 1));
const backdrop = art(400, () => 1);
compareImage("16×16 sprite", 10_000, disc);
compareImage("16×16 opaque tile", 10_000, tile);
compareImage("16×16 soft-edged sprite", 10_000, glow);
compareImage("16×16 sprite full of holes", 10_000, lace);
compareImage("400×400 image", 20, backdrop);
compareImage("Flipped sprite", 2000, disc, { flipX: true }, (c, x, y) => c.transform(-1, 0, 0, 1, x + 16, y));
compareImage("Sprite at 2×", 2000, disc, { scale: 2 }, (c, x, y) => c.transform(2, 0, 0, 2, x, y));
compareImage("Sprite at 12.5×", 50, disc, { scale: 12.5 }, (c, x, y) => c.transform(12.5, 0, 0, 12.5, x, y));
compareImage("Rotated sprite", 2000, disc, { rotation: 0.6435 }, (c, x, y) => c.transform(0.8, 0.6, -0.6, 0.8, x, y));
compareImage("Half-transparent sprite", 2000, disc, { alpha: 0.5 }, (c, x, y) => {
  c.translate(x, y);
  c.globalAlpha = 0.5;
});
const tinted = { tint: "tomato" };
compare("Tinted sprite", 2000, (x, y) => canvas.image(disc, x, y, tinted));

for (const color of [0xffd700, "gold", "#ffd700", "#fd0"]) {
  compare(`Pixel, ${JSON.stringify(color)}`, 10_000, (x, y) => canvas.pixel(x, y, color));
}

const path = (trace: Theirs, finish: "fill" | "stroke"): Theirs => {
  return (context, x, y) => {
    context.beginPath();
    trace(context, x, y);
    context[finish]();
  };
};
const translucent = { alpha: 0.5 };
const outline = { outline: true };
for (const [size, calls] of [
  [8, 2000],
  [150, 100],
]) {
  const corners = (x: number, y: number) =>
    [0, 4, 8, 2, 6].map((k) => ({ x: x + (size * Math.sin(k / 1.6)) / 2, y: y + (size * Math.cos(k / 1.6)) / 2 }));
  const stars = new Map(xs.slice(0, calls).map((x) => [x, corners(x, HEIGHT / 2)]));
  const through = (c: SKRSContext2D, ...at: number[]) => {
    for (let index = 0; index < at.length; index += 2) c.lineTo(at[index], at[index + 1]);
  };
  const circle: Theirs = (c, x, y) => c.arc(x, y, size / 2, 0, 2 * Math.PI);
  const triangle: Theirs = (c, x, y) => through(c, x, y, x + size, y + size / 4, x + size / 4, y + size, x, y);
  const line: Theirs = (c, x, y) => through(c, x, y, x + size, y + size / 3);
  const star: Theirs = (c, x) => stars.get(x)?.forEach((corner) => void c.lineTo(corner.x, corner.y));
  const rect: Theirs = (c, x, y) => c.fillRect(x, y, size, size);
  const shape = (name: string, ours: Ours, theirs?: Theirs) => compare(`${name}, ${size} px`, calls, ours, theirs);
  const ourTriangle = (x: number, y: number, options?: object) =>
    canvas.triangle(x, y, x + size, y + size / 4, x + size / 4, y + size, "gold", options);

  skia.fillStyle = skia.strokeStyle = "gold";
  shape("Line", (x, y) => canvas.line(x, y, x + size, y + size / 3, "gold"), path(line, "stroke"));
  shape("Rectangle", (x, y) => canvas.rect(x, y, size, size, "gold"), rect);
  shape("Circle", (x, y) => canvas.circle(x, y, size / 2, "gold"), path(circle, "fill"));
  shape("Circle outline", (x, y) => canvas.circle(x, y, size / 2, "gold", outline), path(circle, "stroke"));
  shape("Triangle", ourTriangle, path(triangle, "fill"));
  shape("Triangle outline", (x, y) => ourTriangle(x, y, outline), path(triangle, "stroke"));
  shape("Polygon", (x) => canvas.polygon(stars.get(x) ?? [], "gold"), path(star, "fill"));
  skia.fillStyle = "#ffd70080";
  shape("Half-transparent rectangle", (x, y) => canvas.rect(x, y, size, size, "gold", translucent), rect);
}
const large = { scale: 6 };
compare("12 letters", 1000, (x, y) => canvas.print(x, y, "Score 123456", "white"));
compare("12 letters at 6×", 100, (x, y) => canvas.print(x, y, "Score 123456", "white", large));
compare("Clear", 100, () => canvas.clear("navy"));
printTable(rows);
