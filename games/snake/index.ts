import {
  component,
  defineGame,
  type Game,
  mix,
  Position,
  run,
  type Screen,
  Sprite,
  sprite,
  type Vector,
} from "glyphcade";
import { playSound, saveSlot, sound } from "glyphcade/kit";

const [WIDTH, HEIGHT] = [40, 24];
const DIRECTIONS = [
  { name: "up", x: 0, y: -1 },
  { name: "down", x: 0, y: 1 },
  { name: "left", x: -1, y: 0 },
  { name: "right", x: 1, y: 0 },
];

const Segment = component();
const Fruit = component({ worth: 10 });
const apple = sprite(["#"], { "#": "#ffa8c0" });
const star = sprite(["#"], { "#": "gold" });
const logo = sprite(
  [
    ".####.#...#..###..#...#.#####",
    "#.....##..#.#...#.#..#..#....",
    ".###..#.#.#.#####.###...####.",
    "....#.#..##.#...#.#..#..#....",
    "####..#...#.#...#.#...#.#####",
  ],
  { "#": "gold" },
);
const record = saveSlot("best", { version: 1, initial: { score: 0 } });

// `turns` starts with the way that the snake is heading, and goes on with the turns that it has yet to take.
const newRound = () => ({ score: 0, best: 0, length: 4, head: { x: 8, y: 12 }, turns: [DIRECTIONS[3]], stride: 0 });
type Snake = Game<ReturnType<typeof newRound>>;

const isWall = (x: number, y: number) => x < 1 || y < 1 || x > WIDTH - 2 || y > HEIGHT - 2;
const entityAt = (g: Snake, x: number, y: number) =>
  g.query(Position).find((entity) => entity.get(Position).x === x && entity.get(Position).y === y);

function dropFruit(g: Snake, worth: number) {
  for (const cell of g.random.shuffle(Array(WIDTH * HEIGHT).keys())) {
    const [x, y] = [cell % WIDTH, Math.floor(cell / WIDTH)];
    if (isWall(x, y) || entityAt(g, x, y)) continue;
    const fruit = g.spawn(Fruit({ worth }), Position({ x, y }), Sprite(worth > 10 ? star : apple));
    if (worth > 10) g.after(5, () => fruit.destroy());
    return;
  }
}

function steer(g: Snake) {
  const { turns } = g.state;
  const isTurn = ({ x }: { x: number }) => (x === 0) !== (turns[turns.length - 1].x === 0);
  // Of two keys in one tick, the one that can be taken comes first.
  const pressed = DIRECTIONS.filter(({ name }) => g.input.pressed(name)).sort((a, b) => +isTurn(b) - +isTurn(a));
  for (const direction of pressed) if (isTurn(direction) && turns.length <= 3) turns.push(direction);
  if (g.input.pressed("p") || g.input.pressed(" ")) g.scenes.push("paused");
}

function slither(g: Snake) {
  const { state } = g;
  state.stride += Math.min(20, 8 + state.length / 6) * g.dt;
  if (state.stride < 1) return;
  state.stride--;
  if (state.turns.length > 1) state.turns.shift();

  const [x, y] = [state.head.x + state.turns[0].x, state.head.y + state.turns[0].y];
  const tail = g.count(Segment) >= state.length ? g.first(Segment) : undefined;
  const met = entityAt(g, x, y);
  if (isWall(x, y) || (met?.has(Segment) && met !== tail)) return g.scenes.push("over");
  tail?.destroy();
  state.head = { x, y };
  g.spawn(Segment(), Position(state.head));
  if (!met?.has(Fruit)) return;

  const { worth } = met.get(Fruit);
  met.destroy();
  state.score += worth;
  state.length += 2;
  if (state.score > state.best) record.save(g, { score: state.score });
  playSound(g, sound(worth > 10 ? "powerup" : "coin"));
  if (worth === 10) dropFruit(g, 10);
  if (worth === 10 && g.random.chance(0.25)) dropFruit(g, 50);
}

function drawField(_: Snake, screen: Screen) {
  screen.rect(0, 0, WIDTH, HEIGHT, "#6f9bff", { outline: true });
}

/** Brighter pixels become denser characters, so the snake tapers from `@` to `*`. */
function drawBody(screen: Screen, body: Vector[]) {
  for (const [index, { x, y }] of body.entries()) {
    screen.pixel(x, y, index === body.length - 1 ? "white" : mix("#20d8a8", "#88f850", index / body.length));
  }
}

function drawTitle(g: Snake, screen: Screen) {
  const lap = (step: number) => {
    const [along, isBack] = [step % 42, step % 84 >= 42];
    const [x, y] = [Math.min(along, 34), Math.max(0, along - 34)];
    return isBack ? { x: 36 - x, y: 11 - y } : { x: 2 + x, y: 3 + y };
  };
  drawBody(
    screen,
    Array.from({ length: 30 }, (_, part) => lap(Math.floor(g.time * 14) + part)),
  );
  screen.image(logo, 5, 5);
  caption(screen, 16, "Space to play", "gold");
  caption(screen, 19, "Arrows, WASD or hjkl to turn   P to pause   Q to quit", "silver");
}

function drawRound(g: Snake, screen: Screen) {
  drawBody(
    screen,
    g.query(Segment).map((segment) => segment.get(Position)),
  );
  const { x, y, width } = screen.picture;
  screen.text(x + 4, y, ` SCORE ${g.state.score} `, { color: "white", background: "black", bold: true });
  screen.text(x + width - 5, y, ` BEST ${g.state.best} `, { color: "gold", background: "black", align: "right" });
}

function caption(screen: Screen, y: number, text: string, color = "white") {
  const { col, row } = screen.cellAt(WIDTH / 2, y);
  screen.text(col, row, `  ${text}  `, { color, background: "black", align: "center" });
}

function banner(screen: Screen, title: string, color: string, advice: string) {
  screen.rect(1, 6, WIDTH - 2, 10, "black", { alpha: 0.85 });
  screen.print(WIDTH / 2, 7, title, color, { align: "center" });
  caption(screen, 14, advice);
}

const game = defineGame({
  name: "snake",
  size: [WIDTH, HEIGHT],
  minTerminal: [WIDTH, HEIGHT / 2],
  actions: {
    up: { keys: ["ArrowUp", "w", "k"], legacy: "tap" },
    down: { keys: ["ArrowDown", "s", "j"], legacy: "tap" },
    left: { keys: ["ArrowLeft", "a", "h"], legacy: "tap" },
    right: { keys: ["ArrowRight", "d", "l"], legacy: "tap" },
    start: [" ", "Enter", "r"],
  },
  state: newRound,
  update(g) {
    if (g.input.pressed("q")) g.quit();
  },
  draw: drawField,
  scenes: {
    title: {
      update(g) {
        if (g.input.pressed("start")) g.scenes.go("play");
      },
      draw: drawTitle,
    },
    play: {
      start(g) {
        g.state = { ...newRound(), best: record.load(g).score };
        g.spawn(Segment(), Position(g.state.head));
        dropFruit(g, 10);
      },
      update: [steer, slither],
      draw: drawRound,
    },
    paused: {
      update(g) {
        if (g.input.pressed("p") || g.input.pressed("start")) g.scenes.pop();
      },
      draw: (_, screen) => banner(screen, "PAUSED", "white", "P to go on"),
    },
    over: {
      start: (g) => playSound(g, sound("explosion")),
      update(g) {
        if (g.input.pressed("start")) g.scenes.go("play");
      },
      draw({ state }, screen) {
        const verdict = state.score > state.best ? "A new best" : "Score";
        banner(screen, "GAME OVER", "#ffa8c0", `${verdict}: ${state.score}   Space to play again`);
      },
    },
  },
});

export default game;
if (import.meta.main) await run(game);
