import { mix, rgb } from "../../core/color.ts";
import { cos, sin } from "../../core/math.ts";
import type { Canvas } from "../../raster/canvas.ts";

const BARS = ["white", "yellow", "cyan", "lime", "magenta", "red", "blue", "black"];
const SPOKES = 12;

/** Bars and ramps show the colour depth; the ring shows whether pixels are square, and its spokes the finest detail. */
export function drawTestCard(canvas: Canvas): void {
  const { width, height } = canvas;
  const band = height / 8;
  for (const [index, color] of BARS.entries()) canvas.rect((index * width) / 8, 0, width / 8, band * 1.5, color);
  for (let x = 0; x < width; x++) {
    const share = x / (width - 1);
    const wave = (third: number): number => 128 + 127 * cos(2 * Math.PI * (share - third / 3));
    canvas.rect(x, band * 6, 1, band, rgb(wave(0), wave(1), wave(2)));
    canvas.rect(x, band * 7, 1, band, mix("black", "white", share));
  }

  const [y, radius] = [band * 3.75, Math.min(band * 2, width / 7)];
  canvas.circle(width / 2, y, radius, "white", { outline: true });
  for (let spoke = 0; spoke < SPOKES; spoke++) {
    const angle = (2 * Math.PI * spoke) / SPOKES;
    canvas.line(width / 2, y, width / 2 + radius * cos(angle), y + radius * sin(angle), "white");
  }
  for (let shell = radius; shell >= 1; shell--) {
    const inward = radius - shell;
    canvas.circle(width / 6 - inward / 3, y - inward / 3, shell, mix("#802010", "#ffe0a0", inward / radius));
  }
  const x = (5 * width) / 6;
  canvas.triangle(x - radius, y + radius, x, y - radius, x + radius, y + radius, "mediumspringgreen");
}
