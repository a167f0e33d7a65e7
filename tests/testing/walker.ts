import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineGame } from "glyphcade";

/** A square that the arrows move, beside a star that jumps at random. It keeps every event that it gets. */
export const walker = defineGame({
  name: "walker",
  size: [40, 20],
  mode: "half",
  mouse: true,
  state: () => ({ x: 2, star: 0, typed: "", events: [] }),
  update(g) {
    g.state.x += g.input.axis("ArrowLeft", "ArrowRight") / 4;
    g.state.typed += g.input.text;
    g.state.events.push(...g.input.events);
    if (g.every(0.25)) g.state.star = g.random.int(0, 39);
    if (g.input.pressed("q")) g.quit();
  },
  draw(g, screen) {
    screen.rect(g.state.x, 8, 4, 4, "gold");
    screen.rect(g.state.star, 16, 1, 1, "cyan");
    screen.text(0, 0, `Tick ${g.tick}`);
  },
});

/** The size that shows it pixel for pixel. */
export const small = { cols: 40, rows: 10 };

/** A folder that is removed on disposal, and `file(name)` for paths in it. */
export function scratch() {
  const folder = mkdtempDisposableSync(join(tmpdir(), "glyphcade-test-"));
  return { path: folder.path, file: (name) => join(folder.path, name), [Symbol.dispose]: () => folder.remove() };
}

/** Sets environment variables until disposal. `undefined` unsets one. */
export function withEnv(values) {
  const apply = (entries) => {
    for (const [name, value] of entries) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
  const before = Object.keys(values).map((name) => [name, process.env[name]]);
  apply(Object.entries(values));
  return { [Symbol.dispose]: () => apply(before) };
}
