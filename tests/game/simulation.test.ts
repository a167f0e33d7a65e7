import assert from "node:assert/strict";
import { test } from "node:test";
import { defineGame, drawSprites, movement, Position, Sprite, sprite, Velocity } from "glyphcade";
import { TickClock } from "../../engine/game/clock.ts";
import { displayOf, idle, key, simulate } from "../support/simulate.ts";

const dot = (color) => sprite(["#"], { "#": color });
const cornerOf = (simulation) => [...simulation.draw().frame.data.subarray(0, 3)];

test("systems run in order, with movement last unless the list places it", () => {
  const seen = [];
  const look = (g) => seen.push(g.first(Position).get(Position).x);
  const start = (g) => g.spawn(Position(), Velocity({ x: 60 }));
  idle(simulate(defineGame({ start, update: look })), 2);
  idle(simulate(defineGame({ start, update: [look, movement, look] })), 2);
  assert.deepEqual(seen, [0, 1, 0, 1, 1, 2]);
});

test("sprites are drawn by z and then by age, over the game's own drawing", () => {
  const simulation = simulate(defineGame({ draw: (_, screen) => screen.clear("white") }));
  const g = simulation.game;
  const red = g.spawn(Position(), Sprite(dot("red"), { z: 1 }));
  g.spawn(Position(), Sprite(dot("blue"), { z: -0.5 }));
  g.spawn(Position(), Sprite(dot("lime"), { z: -0.5 }));
  assert.deepEqual(cornerOf(simulation), [255, 0, 0]);
  red.get(Sprite).visible = false;
  assert.deepEqual(cornerOf(simulation), [0, 255, 0]);

  const covered = simulate(defineGame({ draw: [drawSprites, (_, screen) => screen.pixel(0, 0, "blue")] }));
  covered.game.spawn(Position(), Sprite(dot("red")));
  assert.deepEqual(cornerOf(covered), [0, 0, 255]);
  assert.throws(() => Sprite(Promise.resolve()), /await the loader/);
});

test("every keeps its rate, and after fires once on its tick unless cancelled", () => {
  const fired = { tenth: [], odd: 0, after: [] };
  const simulation = simulate(
    defineGame({
      start(g) {
        g.after(0.1, () => fired.after.push(g.tick));
        g.after(0, () => fired.after.push(g.tick));
        g.after(0.1, () => doomed.cancel());
        const doomed = g.after(0.1, () => fired.after.push("cancelled"));
      },
      update(g) {
        if (g.every(0.1) && g.tick <= 24) fired.tenth.push(g.tick);
        if (g.every(0.025)) fired.odd++;
      },
    }),
  );
  idle(simulation, 600);
  assert.deepEqual(fired, { tenth: [6, 12, 18, 24], odd: 400, after: [1, 6] });
});

test("drawing cannot disturb the run", () => {
  const game = defineGame({
    state: () => [],
    update: (g) => g.state.push(g.random.float()),
    draw: (g) => g.random.float(),
  });
  const [drawn, unseen] = [simulate(game), simulate(game)];
  for (let tick = 0; tick < 5; tick++) {
    idle(drawn);
    drawn.draw();
    idle(unseen);
  }
  assert.deepEqual(drawn.game.state, unseen.game.state);
  assert.equal(new Set(drawn.game.state).size, 5);
  assert.throws(() => simulate(defineGame({ draw: (g) => g.spawn() })).draw(), /Cannot spawn in draw/);
});

test("a pushed scene pauses the one beneath, and an ended scene takes its entities and timers along", () => {
  const log = [];
  let hero;
  const simulation = simulate(
    defineGame({
      update: () => log.push("root"),
      scenes: {
        play: {
          start(g) {
            hero = g.spawn(Position(), Velocity({ x: 60 }));
            g.after(3 / 60, () => log.push("timer"));
          },
          update: (g) => g.input.pressed("p") && g.scenes.push("pause"),
          draw: () => log.push("draw play"),
        },
        pause: { update: (g) => log.push(g.count(Position)), draw: () => log.push("draw pause") },
      },
    }),
  );
  const g = simulation.game;
  simulation.tick([key("p")]);
  idle(simulation, 2);
  simulation.draw();
  assert.deepEqual(log.splice(0), ["root", "root", 0, "root", 0, "draw play", "draw pause"]);
  assert.deepEqual([g.scenes.current, hero.get(Position).x], ["pause", 1]);

  g.scenes.pop();
  idle(simulation, 2);
  assert.equal(hero.get(Position).x, 2);
  const old = hero;
  g.scenes.go("pause");
  idle(simulation, 1);
  assert.deepEqual([old.alive, simulation.entityCount, log.filter((entry) => entry === "timer").length], [false, 0, 1]);
  g.scenes.go("play");
  idle(simulation, 1);
  g.scenes.go("pause");
  idle(simulation, 10);
  assert.equal(log.filter((entry) => entry === "timer").length, 1);
  assert.throws(() => g.scenes.go("Play"), /"Play": expected one of play, pause/);
});

test("scenes that never settle are refused", () => {
  assert.throws(() => simulate(defineGame({ scenes: { a: { start: (g) => g.scenes.go("a") } } })), /keep starting/);
  const piling = simulate(defineGame({ scenes: { a: { update: (g) => g.scenes.push("a") } } }));
  assert.throws(() => idle(piling, 100), /the limit is 64 scenes/);
});

test("shared values last for the run, and local ones for the scene", () => {
  const make = () => ({});
  const simulation = simulate(defineGame({ scenes: { a: {} } }));
  const g = simulation.game;
  const [shared, local] = [g.shared(make), g.local(make)];
  assert.equal(g.local(make), local);
  g.scenes.go("a");
  idle(simulation);
  assert.deepEqual([g.shared(make) === shared, g.local(make) === local], [true, false]);
  assert.notEqual(simulate(defineGame()).game.shared(make), shared);
});

test("an on-demand game wants ticks only for timers, wakes and resizes", () => {
  const simulation = simulate(defineGame({ onDemand: true }));
  const ticksWanted = () => {
    let ticks = 0;
    for (; simulation.wantsTick; ticks++) idle(simulation);
    return ticks;
  };
  assert.equal(ticksWanted(), 1);
  simulation.game.after(0.5, () => {});
  assert.equal(ticksWanted(), 30);
  simulation.game.after(0.5, () => {}).cancel();
  assert.equal(ticksWanted(), 0);
  simulation.setDisplay(displayOf(5, 5));
  assert.deepEqual([ticksWanted(), simulation.draw().frame.height], [1, 10]);
});

test("a wrong definition gets an error that names the field", () => {
  for (const [definition, message] of [
    [{ size: [80] }, /\[80\] as "size" of the game: expected two whole numbers/],
    [{ upadte() {} }, /field "upadte": expected one of start, update/],
    [{ state: { score: 0 } }, /"state" of the game: expected a function/],
    [{ async start() {} }, /an async function as "start"/],
    [{ update: [undefined] }, /\[undefined\] as "update"/],
    [{ mode: "ASCII" }, /expected one of ascii/],
    [{ tickRate: 0 }, /0 as "tickRate"/],
    [{ background: "blurple" }, /"blurple" as a colour/],
    [{ scenes: { title: { size: [1, 1] } } }, /the scene "title" a field "size"/],
    [null, /define the game as null/],
  ]) {
    assert.throws(() => defineGame(definition), message);
  }
});

test("the clock keeps absolute deadlines and caps its catching up", () => {
  const clock = new TickClock(60, 1000);
  let ticks = 0;
  for (let now = 1000; now <= 11_000; now += 8) ticks += clock.due(now);
  assert.equal(ticks, 600);
  assert.deepEqual([clock.due(60_000), clock.due(60_000)], [6, 0]);
  for (let step = 0; step < 10_000; step++) assert.equal(clock.due(clock.nextAt), 1);
  clock.restart(500_000);
  assert.deepEqual([clock.due(500_016), clock.due(500_017)], [0, 1]);
});

test("arguments in the wrong order, and fields that a component lacks, are errors and not blanks", () => {
  const drawing = (draw) => () => simulate({ draw: (_g, screen) => draw(screen) }).draw();
  for (const args of [
    ["hi", 1, 1],
    [1, 1, "hi", "red"],
  ]) {
    assert.throws(
      drawing((screen) => screen.text(...args)),
      /expected text\(col, row/,
    );
  }
  const { game } = simulate({});
  assert.throws(() => game.spawn(Position({ col: 2 })), { message: "Cannot set col: the component is { x, y }" });
  assert.equal(game.spawn(Position({ x: 2, name: "door" })).get(Position).x, 2);
});
