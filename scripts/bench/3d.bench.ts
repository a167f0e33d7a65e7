/** Meshes and the raycaster at 400 × 200, alone and with encoding for a terminal of 200 × 50 cells. */
import { createCanvas } from "@napi-rs/canvas";
import { cube, Eye, geometry, MeshRenderer, type Model, plane, torus } from "../../engine/3d.ts";
import { Canvas, type Image, Random, sprite } from "../../engine/index.ts";
import { FrameEncoder } from "../../engine/terminal.ts";
import { play } from "../../engine/testing.ts";
import maze from "../../games/maze/index.ts";
import { drawHalls } from "../../games/maze/view.ts";
import { measure, printTable } from "./measure.ts";

const [WIDTH, HEIGHT] = [400, 200];
const canvas = new Canvas(WIDTH, HEIGHT);
const renderer = new MeshRenderer();
const random = new Random(1);

function smallTriangles(): void {
  const triangles = Array.from({ length: 10_000 }, () => {
    const [x, y] = [random.float(0, WIDTH - 12), random.float(0, HEIGHT - 12)];
    return [0, 1, 2].map(() => [x + random.float(0, 12), y + random.float(0, 12), random.float(-5, 5)]);
  });
  const skia = createCanvas(WIDTH, HEIGHT).getContext("2d");
  skia.fillStyle = "gold";
  const skiaMs = measure(() => {
    skia.clearRect(0, 0, WIDTH, HEIGHT);
    for (const corners of triangles) {
      skia.beginPath();
      for (const [x, y] of corners) skia.lineTo(x, y);
      skia.fill();
    }
    // Skia only records calls until its pixels are read.
    skia.getImageData(0, 0, WIDTH, HEIGHT);
  });
  const faces = triangles.map((_, index) => [3 * index, 3 * index + 1, 3 * index + 2]);
  const models: Model[] = [{ geometry: geometry(triangles.flat(), faces), shading: "flat", doubleSided: true }];
  const camera = { orthographic: HEIGHT, x: WIDTH / 2, y: HEIGHT / 2, z: 10 };
  const ways = {
    "3D: lit, with depth": () => renderer.draw(canvas, { models, camera }),
    "2D: canvas.triangle": () => {
      for (const [a, b, c] of triangles) canvas.triangle(a[0], a[1], b[0], b[1], c[0], c[1], "gold");
    },
  };
  printTable(
    Object.entries(ways).map(([name, draw]) => {
      const ms = measure(() => {
        canvas.clear(0);
        draw();
      });
      return {
        "10,000 small flat triangles": name,
        "glyphcade ms": ms,
        "Skia ms": skiaMs,
        "Times as fast": skiaMs / ms,
      };
    }),
  );
}

function timeScene(name: string, draw: (frame: number) => Image): Record<string, string | number> {
  const encoded = (mode: "ascii" | "half" | "octant"): number => {
    const encoder = new FrameEncoder({ cols: 200, rows: 50, mode, colors: "truecolor" });
    return measure((frame) => encoder.encode(draw(frame)), { warmUpMs: 100, sampleMs: 200 });
  };
  const ms = measure(draw);
  return {
    Scene: name,
    "Draw ms": ms,
    "With ascii": encoded("ascii"),
    "With half": encoded("half"),
    "With octant": encoded("octant"),
  };
}

function timeMeshes(name: string, models: Model[], fog?: { end: number }) {
  return timeScene(name, (frame) => {
    for (const model of models) model.yaw = Math.sin(frame / 50) / 2;
    canvas.clear(0);
    renderer.draw(canvas, { models, camera: { z: 3.8 }, fog });
    return canvas;
  });
}

/** The maze's own drawing, from an eye that turns on the spot, so that every cell changes in every frame. */
async function timeMaze(name: string, ...keys: string[]) {
  const { game } = (await play(maze, { cols: 200, rows: 50 })).press(...keys).skip(60);
  const eye = game.first(Eye)?.get(Eye) ?? { angle: 0 };
  return timeScene(name, (frame) => {
    eye.angle = frame / 50;
    canvas.clear(0);
    drawHalls(game, canvas);
    return canvas;
  });
}

smallTriangles();
const dense: Model = { geometry: torus(1, 0.45, 224), color: "pink", pitch: -0.6 };
const texture = sprite(["ab", "ba"], { a: "white", b: "teal" });
const box = cube(0.1);
const boxes = Array.from({ length: 1000 }, () => {
  return { geometry: box, x: random.float(-3, 3), y: random.float(-1.5, 1.5), z: random.float(-2, 0), pitch: 1 };
});
printTable([
  await timeMaze("The maze, in a corridor", "Enter", "ArrowUp"),
  await timeMaze("The maze, in the open hall of its title"),
  timeMeshes("50,176 triangles, smooth", [{ ...dense, shine: 0.6 }]),
  timeMeshes("50,176 triangles, flat", [{ ...dense, shading: "flat" }]),
  timeMeshes("50,176 triangles, textured", [{ ...dense, texture }]),
  timeMeshes("50,176 triangles, wireframe", [{ ...dense, shading: "wireframe" }]),
  timeMeshes("1,000 cubes", boxes),
  timeMeshes("Textured ground in fog", [{ geometry: plane(99, 20), texture, z: -1, pitch: 1.2 }], { end: 9 }),
]);
