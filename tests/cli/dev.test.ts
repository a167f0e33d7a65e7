import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sprite } from "glyphcade";
import { encodePng } from "../../engine/assets/png.ts";
import { onEachRuntime, startGame } from "../terminal/pty.ts";
import { BIN, scratchFolder } from "./command.ts";

const GAME = `import { component, defineGame, loadImage, Position, Sprite } from "glyphcade";
import { label } from "./parts/label.ts";
const Hero = component({ speed: 7, hits: 0 });
const art = await loadImage("hero.png");
class Voice { say() { return "hi"; } }
export default defineGame({
  state: () => ({ presses: 0, voice: new Voice(), kept: [] }),
  start(g) {
    g.state.kept.push(g.spawn(Hero(), Position({ x: 3 }), Sprite(art)).get(Hero));
  },
  update(g) {
    if (g.input.pressed("q")) g.quit();
    if (g.input.pressed("t")) g.after(1, () => g.spawn(Hero({ hits: 50 })));
    if (!g.input.pressed("x")) return;
    g.state.presses++;
    g.state.kept[0].hits++;
  },
  draw(g, screen) {
    const heroes = g.query(Hero).map((hero) => Object.values(hero.get(Hero)).join("/"));
    const { image } = g.first(Sprite).get(Sprite);
    screen.text(0, 12, [label, g.state.presses, heroes, "art", image.width, g.state.voice.say(), "."].join(" "));
  },
});
`;

async function develop({ open, run }, folder, source = GAME) {
  const home = join(folder.path, "my game é");
  mkdirSync(join(home, "parts"), { recursive: true });
  // As editors do: a new file takes the old one's place.
  const save = (name, contents) => {
    writeFileSync(join(home, `${name}~`), contents);
    renameSync(join(home, `${name}~`), join(home, name));
  };
  const edit = (from, to) => save("index.ts", readFileSync(join(home, "index.ts"), "utf8").replaceAll(from, to));
  const drawHero = (row) => save("hero.png", encodePng(sprite([row], { "#": "red" })));
  save("index.ts", source);
  save("parts/label.ts", 'export const label: string = "one";');
  drawHero("#");
  const pty = await startGame(open, [...run, BIN, "dev", home], { cols: 100, rows: 20, ready: "" });
  return { pty, save, edit, drawHero };
}

onEachRuntime("dev keeps state and entities across changes to code and assets", async (runtime) => {
  using folder = scratchFolder({ inCheckout: true });
  const { pty, save, edit, drawHero } = await develop(runtime, folder);
  await pty.shows("one 0 7/0 art 1 hi");
  pty.type("x");
  await pty.shows("one 1 7/1 art 1 hi");
  save("parts/label.ts", 'export const label = "two";');
  await pty.shows("two 1 7/1 art 1 hi");
  save("word.json", '"json"');
  save("parts/label.ts", 'import "node:os"; export { default as label } from "../word.json" with { type: "json" };');
  await pty.shows("json 1 7/1");
  save("word.json", '"two"');
  drawHero("###");
  await pty.shows("two 1 7/1 art 3 hi");
  edit('"hi"', '"ho"');
  await pty.shows("two 1 7/1 art 3 ho");

  pty.type("t");
  edit("speed: 7, hits: 0", "speed: 9, hits: 0, luck: 4");
  await pty.shows("two 1 9/1/4,9/50/4 art 3 ho");
  pty.type("x");
  await pty.shows("two 2 9/2/4,9/50/4 art 3 ho");

  edit("speed: 9", 'speed: "fast"');
  await pty.shows("two 0 fast/0/4 art 3 ho");
  await pty.shows("Restarted: Hero.speed changed type");
  edit("Hero", "Knight");
  await pty.shows("Restarted: start changed");
  assert.equal(pty.output.split("\x1b[?1049h").length, 2);
  pty.type("q");
  assert.deepEqual(await pty.ended(), { status: 0, printed: [] });
});

onEachRuntime("dev shows each kind of error with its place, and the next save recovers", async (runtime) => {
  using folder = scratchFolder({ inCheckout: true });
  const { pty, save, edit } = await develop(runtime, folder, GAME.replace("speed: 7,", "speed: 7 7,"));
  await pty.shows("index.ts:3");
  edit("7 7", "7");
  await pty.shows("one 0 7/0");
  pty.type("x");
  await pty.shows("one 1 7/1");

  const mend = async (word) => {
    save("parts/label.ts", `export const label = "${word}";`);
    await pty.shows(`${word} 1 7/1`);
    await pty.until(() => !pty.screen.text().includes("Save a file"));
  };
  for (const [index, [source, shown]] of [
    ["\nexport const label = (;", "label.ts:2"],
    ["\n\nexport const label = 1; let label = 2;", "label.ts:3"],
    ["type A = 1;\n\n\nexport const label = nothing.here;", "label.ts:4"],
    ["export const other = 1;", "'label'"],
  ].entries()) {
    save("parts/label.ts", source);
    await pty.shows(shown);
    await mend(`mended${index}`);
  }

  save("parts/label.ts", 'export { label } from "./later.ts";');
  await pty.shows("later.ts");
  save("parts/later.ts", 'export const label = "late";');
  await pty.shows("late 1 7/1");

  save("parts/label.ts", 'import { Body } from "glyphcade/kit"; Body(); export const label = "late";');
  await pty.shows("A Body needs moveBodies");

  edit("if (!g.input", "g.state.no.such;\n    if (!g.input");
  await pty.shows("index.ts:14");
  await pty.shows("g.state.no.such;");
  edit("g.state.no.such;", "");
  await mend("again");
  edit("screen.text", "screen.txet");
  await pty.shows("txet is not a function");
  pty.type("q");
  assert.equal((await pty.ended()).status, 0);
});

onEachRuntime("dev pauses, steps, inspects and restarts", async (runtime) => {
  using folder = scratchFolder({ inCheckout: true });
  const { pty } = await develop(runtime, folder);
  await pty.shows("one 0 7/0");
  pty.type("\x1bOQ");
  await pty.shows("Paused at tick");
  const tick = pty.number("Paused at tick");
  pty.type("x\x1b[13~\x1bOS");
  await pty.shows(`Paused at tick ${tick + 1}:`);
  await pty.until(() => /presses=1.*Entity 1 of 1.*Hero.*speed=7 +hits=1/s.test(pty.screen.text()));
  pty.type("\x1b[15~");
  await pty.shows("one 0 7/0");
});
