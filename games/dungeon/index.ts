/** Emberdeep: a turn-based dungeon crawl. This file has its scenes, controls and saves. */
import { defineGame, loadImage, Random, run, type Screen, type Vector } from "glyphcade";
import {
  burst,
  drawPanel,
  drawText,
  fadeIn,
  isMuted,
  menu,
  particles,
  playSound,
  saveSlot,
  setMuted,
  tune,
} from "glyphcade/kit";
import { distance, findAt, findPath, indexOf, isOpen } from "./level.ts";
import { countOf, lookAround, monstersInSight, newRun, step, use } from "./rules.ts";
import { CARRIED, type Dungeon, ITEMS, type Run, type State } from "./things.ts";
import { drawLevel, drawLog, drawSidebar, LOOK, pointedAt } from "./view.ts";

const gate = await loadImage("../../assets/dungeon/gate.png");
const village = await loadImage("../../assets/dungeon/village.png");
const opening = tune(["A4 - C5 - B4 - E4 - A - - -", "A2 - - - E - - - A - - -"], { wave: "triangle" });
const victory = tune(["A4 C#5 E A - E A - - -", "A2 - E3 - D - A2 - - -"], { wave: "triangle", tempo: 150 });
const dirge = tune("E4 - D - C - B3 - A - - -", { wave: "triangle", volume: 0.5 });
const sparks = particles({ count: 60, seconds: [1, 4], speed: [3, 9], angle: [-2.2, -1], colors: ["gold", "brown"] });

const nothingSaved: { run?: Run } = {};
const progress = saveSlot("run", { version: 1, initial: nothingSaved });
const record = saveSlot("best", { version: 1, initial: { score: 0 } });

const WAYS = [
  { keys: ["ArrowUp", "w", "k"], x: 0, y: -1 },
  { keys: ["ArrowDown", "s", "j"], x: 0, y: 1 },
  { keys: ["ArrowLeft", "a", "h"], x: -1, y: 0 },
  { keys: ["ArrowRight", "d", "l"], x: 1, y: 0 },
  { keys: [" ", "."], x: 0, y: 0 },
];

const HELP = `A wyrm has stolen the Ember that kept your village warm. It lies five floors down. Bring it back.

Arrows, WASD, hjkl, click   walk, take, fight
Space, 1-4, I               wait, use an item, pack
M, Q                        mute, quit (keeps your run)

>>  stairs    Y  brazier: light it to grow stronger
/   blade     [  mail     $  gold     "  glowing moss

You heal while your lantern burns. When it fails, the dark bites. Sleeping monsters (z) take double damage.`;

const start = menu((g: Dungeon) => {
  const saved = progress.load(g).run;
  const resume = saved ? [{ label: "Continue", detail: `floor ${saved.depth}` }] : [];
  const items = [
    ...resume,
    { label: saved ? "Give up and start again" : "Go down" },
    { label: "Help" },
    { label: "Quit" },
  ];
  return { ...LOOK, items, row: g.display.rows - items.length - 1, width: 28, border: "none" };
});

const pack = menu(({ state }: Dungeon) => ({
  ...LOOK,
  title: "Pack (Esc to close)",
  items: CARRIED.map((kind, slot) => {
    const count = countOf(state.run, kind);
    return { kind, label: `${count} x ${kind}`, detail: ITEMS[kind].about, key: `${slot + 1}`, disabled: count === 0 };
  }),
}));

/** Saving after every turn means that no way of leaving the game loses anything. */
function save(g: Dungeon) {
  const { run } = g.state;
  if (run.score > record.load(g).score) record.save(g, { score: run.score });
  progress.save(g, run.outcome === "playing" ? { run } : {});
}

/** A held key or a click walks on only while it is safe to, so that nobody dies by leaning on a key. */
function isInDanger(g: Dungeon) {
  return monstersInSight(g).some((monster) => monster.isAwake && distance(monster, g.state.run.hero) <= 2);
}

function followKeys(g: Dungeon) {
  const { state, input } = g;
  const { run } = state;
  // Events, unlike pressed(), come in order and include a held key's repeats.
  for (const event of input.events) {
    if (event.type !== "key" || event.action === "release" || run.outcome !== "playing") continue;
    state.route = [];
    const way = WAYS.find(({ keys }) => keys.includes(event.key) || keys.includes(event.key.toLowerCase()));
    const item = CARRIED.find((_, slot) => event.key === `${slot + 1}`);
    if (way && (event.action === "press" || !isInDanger(g))) step(g, way);
    if (item && event.action === "press") use(g, item);
  }
}

function followMouse(g: Dungeon) {
  const { state, input } = g;
  const { run } = state;
  const { level } = run;
  const goal = input.pressed("MouseLeft") && pointedAt(g);
  if (goal) {
    // There is no way back up, so a walk crosses the stairs only if it starts or ends there.
    const isTrap = (place: Vector) =>
      level.stairs && distance(place, level.stairs) === 0 && !findAt([goal, run.hero], place);
    const canEnter = (place: Vector) =>
      isOpen(level, place) && level.seen[indexOf(level, place)] === 1 && !isTrap(place);
    state.route = canEnter(goal) ? findPath(run.hero, goal, canEnter) : [];
  }
  if (state.route.length > 0 && run.outcome === "playing" && (g.every(0.05) || goal)) {
    const [{ x, y }, ...rest] = state.route;
    step(g, { x: x - run.hero.x, y: y - run.hero.y });
    state.route = isInDanger(g) || distance(run.hero, { x, y }) > 0 ? [] : rest;
  }
}

function control(g: Dungeon) {
  const { input } = g;
  const { run } = g.state;
  const turnBefore = run.turn;
  followKeys(g);
  followMouse(g);
  if (run.turn > turnBefore) save(g);
  if (run.outcome === "won") g.scenes.go("won");
  else if (run.outcome === "dead") g.scenes.push("dead");
  else if (input.pressed("i")) g.scenes.push("pack");
  else if (input.pressed("?")) g.scenes.push("help");
}

function drawEnding(g: Dungeon, screen: Screen, title: string, story: string, row?: number) {
  const { score, turn } = g.state.run;
  const best = record.load(g).score;
  const result = `Score ${score} in ${turn} turns. ${score < best ? `Best ${best}.` : "Your best!"}`;
  const inside = drawPanel(g, screen, { ...LOOK, title, row, width: 56, height: 5 });
  drawText(g, screen, `${story}\n${result}\nEnter for the title`, { ...inside, align: "center" });
}

function leaveEnding(g: Dungeon) {
  if (g.input.pressed("Enter")) g.scenes.go("title");
}

const game = defineGame({
  name: "dungeon",
  size: [80, 48],
  mode: "half",
  minTerminal: [60, 20],
  onDemand: true,
  mouse: true,
  // As taps, keys act at once even on a terminal that cannot tell a second press from a repeat.
  actions: { move: { keys: WAYS.flatMap(({ keys }) => keys), legacy: "tap" }, close: ["Escape", "MouseRight"] },
  state: (): State => ({ run: newRun(new Random(0)), sight: new Map(), route: [] }),
  update(g) {
    if (g.input.pressed("q")) g.quit();
    if (g.input.pressed("m")) setMuted(g, !isMuted(g));
  },
  scenes: {
    title: {
      start: (g) => playSound(g, opening),
      update(g) {
        const choice = start.update(g)?.label;
        if (choice === "Quit") g.quit();
        else if (choice === "Help") g.scenes.push("help");
        else if (choice) {
          g.state.run = (choice === "Continue" && progress.load(g).run) || newRun(g.random);
          g.scenes.go("play");
        }
      },
      draw(g, screen) {
        screen.image(gate, 0, 0);
        start.draw(g, screen);
        screen.text(1, screen.rows - 1, "Emberdeep", LOOK);
        screen.text(screen.cols - 2, screen.rows - 1, `Best ${record.load(g).score}`, { ...LOOK, align: "right" });
      },
    },
    play: {
      start(g) {
        g.state.route = [];
        lookAround(g);
        save(g);
      },
      update: control,
      draw: [drawLevel, drawSidebar, drawLog],
    },
    pack: {
      update(g) {
        const chosen = pack.update(g);
        if (chosen) {
          use(g, chosen.kind);
          save(g);
          g.wake(); // The turn may have been fatal, which the scene beneath must notice.
        }
        if (chosen || g.input.pressed("close") || g.input.pressed("i")) g.scenes.pop();
      },
      draw: pack.draw,
    },
    help: {
      update(g) {
        if (["close", "Enter", " ", "?", "MouseLeft"].some((key) => g.input.pressed(key))) g.scenes.pop();
      },
      draw(g, screen) {
        drawText(
          g,
          screen,
          HELP,
          drawPanel(g, screen, { ...LOOK, title: "Help (Esc to close)", width: 60, height: 14 }),
        );
      },
    },
    dead: {
      start: (g) => playSound(g, dirge),
      update: leaveEnding,
      draw: (g, screen) => drawEnding(g, screen, "Your lantern goes out", `You fell on floor ${g.state.run.depth}.`, 0),
    },
    won: {
      start(g) {
        playSound(g, victory);
        fadeIn(g, { seconds: 1 });
        burst(g, sparks, { x: 40, y: 26 });
      },
      update: leaveEnding,
      draw(g, screen) {
        screen.image(village, 0, 0);
        drawEnding(g, screen, "You win", "The Ember is home, and every hearth burns again.", screen.rows - 5);
      },
    },
  },
});

export default game;
if (import.meta.main) await run(game);
