import { cos, sin } from "../engine/core/math.ts";
import { Canvas, mix } from "../engine/index.ts";

const HORIZON = 0.72;
/** A cube's corners are numbered by their bits: x, y, z. */
const CUBE_FACES = [
  { corners: [0, 1, 3, 2], color: "#ff5470" },
  { corners: [4, 6, 7, 5], color: "#ff5470" },
  { corners: [0, 4, 5, 1], color: "#fff3b0" },
  { corners: [2, 3, 7, 6], color: "#fff3b0" },
  { corners: [0, 2, 6, 4], color: "#2a70c8" },
  { corners: [1, 5, 7, 3], color: "#2a70c8" },
];

/** A night with a gradient, flat shapes, thin lines and a turning cube, to show what each mode does with them. */
export function galleryScene(width: number, height: number, turn = 0.6): Canvas {
  const canvas = new Canvas(width, height);
  const horizon = Math.round(height * HORIZON);
  for (let y = 0; y < horizon; y++)
    canvas.rect(0, y, width, 1, mix("#000000", "#4a1c66", (y / horizon) * (y / horizon)));
  for (let star = 1; star < 40; star++) {
    canvas.rect((((star * star * 37) % 101) / 101) * width, (((star * 53) % 47) / 100) * height, 1, 1, "white");
  }
  canvas.circle(width * 0.77, height * 0.33, height * 0.2, "#ffb53d");
  for (const [x, rise, color] of [
    [0.08, 0.3, "#1f7a6a"],
    [0.93, 0.24, "#1f7a6a"],
    [0.66, 0.2, "#39b58a"],
  ] as const) {
    const [peak, half] = [width * x, height * rise * 0.9];
    canvas.triangle(peak - half, horizon, peak, horizon - height * rise, peak + half, horizon, color);
  }
  canvas.rect(0, horizon, width, height - horizon, "#05030f");
  for (let line = -6; line <= 6; line++) {
    canvas.line(width * (0.5 + line * 0.08), horizon, width * (0.5 + line * 0.2), height, "#30d5ff");
  }
  canvas.line(0, horizon, width, horizon, "#30d5ff");
  drawCube(canvas, width * 0.37, height * 0.38, height * 0.18, turn);
  return canvas;
}

function drawCube(canvas: Canvas, x: number, y: number, size: number, turn: number): void {
  const tilt = 0.5;
  const corners = Array.from({ length: 8 }, (_, corner) => {
    const [a, b, c] = [1, 2, 4].map((bit) => (corner & bit ? size : -size));
    const depth = c * cos(turn) - a * sin(turn);
    return { x: x + a * cos(turn) + c * sin(turn), y: y + b * cos(tilt) - depth * sin(tilt) };
  });
  for (const face of CUBE_FACES) {
    const points = face.corners.map((corner) => corners[corner]);
    const [p, q, r] = points;
    const facesUs = (q.x - p.x) * (r.y - p.y) > (q.y - p.y) * (r.x - p.x);
    if (facesUs) canvas.polygon(points, face.color);
  }
}
