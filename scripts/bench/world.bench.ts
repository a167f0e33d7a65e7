import { clip, component, defineGame, movement, Position, Sprite, sprite, Velocity } from "../../engine/index.ts";
import {
  Animated,
  animate,
  Body,
  Collider,
  camera,
  collide,
  drawMap,
  moveBodies,
  raycastMap,
  tilemap,
  useMap,
} from "../../engine/kit.ts";
import { displayOf, simulate } from "../../tests/support/simulate.ts";
import { measure, printTable } from "./measure.ts";

const Ball = component();
const ball = sprite([".oo.", "oooo", "oooo", ".oo."], { o: "gold" });
const brick = sprite(Array(8).fill("#######-"), { "#": "sienna", "-": "tan" });

/** A frame with 32 pixels for each entity, so that all are drawn and each meets as many others at every count. */
function displayFor(count: number) {
  const rows = Math.round(Math.sqrt(count * 4));
  return displayOf(4 * rows, rows);
}

function timeFrame(game, count: number): number {
  const simulation = simulate(game, { display: displayFor(count) });
  return measure(() => {
    simulation.tick([]);
    simulation.draw();
  });
}

/** Sprites that move, wrap round the frame and are each tested against all the others. */
function swarm(count: number, parts: (index: number) => unknown[] = () => [], on: unknown = undefined): number {
  const game = defineGame({
    state: () => ({ hits: 0 }),
    start(g) {
      for (let made = 0; made < count; made++) {
        const place = Position({ x: g.random.float(0, g.width), y: g.random.float(0, g.height) });
        const speed = Velocity({ x: g.random.float(-30, 30), y: g.random.float(-30, 30) });
        g.spawn(Ball, place, speed, Sprite(ball), ...parts(made));
      }
    },
    update: [
      movement,
      animate,
      (g) => {
        const { width, height } = g;
        g.bulk([Position], (ids, { x, y }) => {
          for (let index = 0; index < ids.length; index++) {
            const id = ids[index];
            x[id] += x[id] < 0 ? width : x[id] >= width ? -width : 0;
            y[id] += y[id] < 0 ? height : y[id] >= height ? -height : 0;
          }
        });
        collide(g, Ball, Ball, on ?? (() => g.state.hits++));
      },
    ],
  });
  return timeFrame(game, count);
}

function bricks(cols: number, rows: number, isBrick: (col: number, row: number) => boolean) {
  const grid = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => +isBrick(col, row)));
  return tilemap(grid, { 1: { image: brick, solid: true } });
}

/** Sprites that fall, bounce and run into the walls of a map. */
function bodies(count: number): number {
  const { width, height } = displayFor(count);
  const [cols, rows] = [width >> 3, height >> 3];
  const map = bricks(cols, rows, (col, row) => col % (cols - 1) === 0 || row % 5 === 0 || row === rows - 1);
  const game = defineGame({
    start(g) {
      useMap(g, map);
      for (let made = 0; made < count; made++) {
        const place = Position({ x: g.random.float(8, width - 24), y: 10 + 40 * g.random.int(0, rows / 5 - 1) });
        g.spawn(place, Body({ vx: g.random.float(-30, 30), gravity: 200 }), Sprite(ball));
      }
    },
    update: [
      moveBodies,
      (g) =>
        g.each([Body], (body) => {
          if (body.onGround) body.vy = -60;
          if (body.hitX !== 0) body.vx = -30 * body.hitX;
        }),
    ],
    draw: drawMap,
  });
  return timeFrame(game, count);
}

const spin = clip([ball, ball, ball]);
const SCENES: Record<string, (count: number) => number> = {
  "moving, colliding, drawn sprites": (count) => swarm(count),
  "as circles, animated": (count) => swarm(count, () => [Collider({ radius: 2 }), Animated(spin)]),
  "one in 100 ten times the size": (count) =>
    swarm(count, (index) => (index % 100 === 0 ? [Collider({ width: 40, height: 40 })] : [])),
  "one in 50 a long wall": (count) =>
    swarm(count, (index) => (index % 50 === 0 ? [Collider(index % 100 ? { width: 100 } : { height: 100 })] : [])),
  "with enter and exit events": (count) => swarm(count, undefined, { enter() {}, exit() {} }),
  "bodies against a drawn map": bodies,
};
printTable(
  Object.entries(SCENES).map(([name, time]) => {
    const [small, large, huge] = [1000, 10_000, 100_000].map(time);
    return {
      "Tick and draw, ms": name,
      "1,000": small,
      "10,000": large,
      "100,000": huge,
      "10,000 ÷ 1,000": large / small,
      "100,000 ÷ 10,000": huge / large,
    };
  }),
);

printTable(
  [100, 316, 1000].map((size) => {
    const map = bricks(size, size, () => true);
    const simulation = simulate(defineGame({ start: (g) => useMap(g, map), draw: drawMap }), {
      display: displayOf(400, 100),
    });
    const open = bricks(size, size, () => false);
    return {
      Map: `${size}×${size}`,
      "draw at 400×200, ms": measure((call) => {
        camera(simulation.game).lookAt({ x: (call * 7) % (size * 8), y: (call * 3) % (size * 8) });
        simulation.draw();
      }),
      "useMap, ms": measure(() => useMap(simulation.game, map)),
      "ray from corner to corner, ms": measure(() => raycastMap(open, { x: 1, y: 2 }, { x: size * 8, y: size * 8 })),
    };
  }),
);
