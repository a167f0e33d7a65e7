import { addComponents, addEntity, createWorld, query } from "bitecs";
import { component, defineGame, movement, not, Position, Velocity } from "../../engine/index.ts";
import { simulate } from "../../tests/support/simulate.ts";
import { measure, printTable } from "./measure.ts";

const Frozen = component();

/** The peer: bitecs with module-style stores and no safety. */
function handWritten(count: number): () => void {
  const world = createWorld();
  const position = { x: new Float64Array(count + 1), y: new Float64Array(count + 1) };
  const velocity = { x: new Float64Array(count + 1).fill(3), y: new Float64Array(count + 1).fill(4) };
  for (let made = 0; made < count; made++) addComponents(world, addEntity(world), position, velocity);
  return () => {
    const ids = query(world, [position, velocity]);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      position.x[id] += velocity.x[id] * (1 / 60);
      position.y[id] += velocity.y[id] * (1 / 60);
    }
  };
}

function timesFor(count: number): Record<string, number> {
  const { game: g } = simulate(defineGame());
  const spawn = () => g.spawn(Position(), Velocity({ x: 3, y: 4 }));
  for (let made = 0; made < count; made++) spawn();
  const tenth = count / 10;
  return {
    "hand-written bitecs loop": measure(handWritten(count)),
    "stock movement": measure(() => movement(g)),
    "g.bulk": measure(() =>
      g.bulk([Position, Velocity], (ids, position, velocity) => {
        for (let index = 0; index < ids.length; index++) {
          const id = ids[index];
          position.x[id] += velocity.x[id] * g.dt;
          position.y[id] += velocity.y[id] * g.dt;
        }
      }),
    ),
    "g.each": measure(() =>
      g.each([Position, Velocity, not(Frozen)], (position, velocity) => {
        position.x += velocity.x * g.dt;
        position.y += velocity.y * g.dt;
      }),
    ),
    "g.query and get": measure(() => {
      for (const entity of g.query(Position, Velocity)) entity.get(Position).x += entity.get(Velocity).x * g.dt;
    }),
    "destroy and spawn a tenth, then move": measure(() => {
      for (let made = 0; made < tenth; made++) g.first(Position, Velocity)?.destroy();
      for (let made = 0; made < tenth; made++) spawn();
      movement(g);
    }),
    "the same, reading each new one": measure(() => {
      for (let made = 0; made < tenth; made++) g.first(Position, Velocity)?.destroy();
      for (let made = 0; made < tenth; made++) spawn().get(Position).x++;
      movement(g);
    }),
  };
}

const counts = [100_000, 10_000, 1000];
const times = counts.map(timesFor);
printTable(
  Object.keys(times[0]).map((work) => ({
    "ms to move entities with": work,
    ...Object.fromEntries(counts.map((count, index) => [count.toLocaleString("en"), times[index][work]])),
    "× hand-written": times[0][work] / times[0]["hand-written bitecs loop"],
  })),
);
