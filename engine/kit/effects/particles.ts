import { cos, sin, type Vector } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import type { Timer } from "../../game/timers.ts";
import { toWord } from "../../raster/blend.ts";
import { SURFACE } from "../../raster/canvas.ts";
import { checkGame } from "../check-game.ts";
import { AGES, ParticleStyle, type Range, rangeOf } from "./particle-style.ts";
import {
  type Clock,
  checkedNumber,
  checkedPoint,
  drawAfterSprites,
  Layer,
  type Place,
  pointOf,
  runningStage,
  ticker,
} from "./schedule.ts";

/** What one burst or trail does differently from its style. */
export interface EmitOptions {
  count?: number;
  angle?: Range;
  /** Added to the place, as for an exhaust at the back of a ship. */
  offset?: Partial<Vector>;
}

/** The most particles alive in a scene. Any more are not made. */
const MAX_PARTICLES = 1_000_000;

// Particles are rows of one array, and not entities: they are many, short-lived, and no query should meet them.
const [X, Y, SPEED_X, SPEED_Y, AGE, AGEING, STRIDE] = [0, 1, 2, 3, 4, 5, 6];

/** The living particles of one style, oldest first. */
class Pool {
  rows = new Float32Array(64 * STRIDE);
  end = 0;

  step({ gravity, drag }: ParticleStyle, dt: number): void {
    const { rows, end } = this;
    const keep = 1 / (1 + drag * dt);
    const fall = gravity * dt;
    let to = 0;
    for (let at = 0; at < end; at += STRIDE) {
      const age = rows[at + AGE] + rows[at + AGEING];
      if (age > AGES - 0.001) continue;
      const speedX = rows[at + SPEED_X] * keep;
      const speedY = rows[at + SPEED_Y] * keep + fall;
      rows[to + X] = rows[at + X] + speedX * dt;
      rows[to + Y] = rows[at + Y] + speedY * dt;
      rows[to + SPEED_X] = speedX;
      rows[to + SPEED_Y] = speedY;
      rows[to + AGE] = age;
      rows[to + AGEING] = rows[at + AGEING];
      to += STRIDE;
    }
    this.end = to;
  }

  drawPixels({ colors, sizes }: ParticleStyle, screen: Screen): void {
    const { rows, end } = this;
    const { cameraX, cameraY, [SURFACE]: surface } = screen;
    const { pixels, width, left, top, right, bottom } = surface;
    const words = colors.map((color) => toWord(color));
    for (let at = 0; at < end; at += STRIDE) {
      const age = rows[at + AGE] | 0;
      const size = sizes[age];
      const x = Math.floor(rows[at + X] - (size - 1) / 2) - cameraX;
      const y = Math.floor(rows[at + Y] - (size - 1) / 2) - cameraY;
      if (size !== 1) surface.box(x, y, x + size, y + size, words[age]);
      else if (x >= left && x < right && y >= top && y < bottom) pixels[(y * width + x) | 0] = words[age];
    }
  }

  drawCharacters(characters: readonly string[], colors: Int32Array, screen: Screen): void {
    const { rows, end } = this;
    for (let at = 0; at < end; at += STRIDE) {
      const age = rows[at + AGE] | 0;
      screen.text(rows[at + X] - screen.cameraX, rows[at + Y] - screen.cameraY, characters[age], {
        color: colors[age],
      });
    }
  }
}

/** A burst or a trail, with its options settled. */
interface Source {
  readonly style: ParticleStyle;
  readonly place: Place;
  readonly count: number;
  readonly angle: readonly [number, number];
  readonly offset: Vector;
  /** The part of a particle that a trail has yet to make. */
  owed: number;
}

/** A scene's particles. */
class Particles {
  readonly pools = new Map<ParticleStyle, Pool>();
  readonly trails = new Set<Source>();
  readonly run: () => void;
  readonly #dt: number;
  /** A stream of their own, so that adding an effect changes nothing else in a game. */
  readonly #random: Random;
  #count = 0;

  constructor(g: Clock & Pick<Game, "random">) {
    this.run = ticker(g, () => this.#step());
    this.#dt = g.dt;
    this.#random = new Random(g.random.fingerprint);
  }

  emit({ style, angle, offset }: Source, { x, y }: Vector, wanted: number): void {
    const count = Math.min(Math.round(wanted), MAX_PARTICLES - this.#count);
    const pool = this.pools.getOrInsertComputed(style, () => new Pool());
    const end = pool.end + count * STRIDE;
    if (end > pool.rows.length) pool.rows = new Float32Array(pool.rows.buffer.transferToFixedLength(2 * end * 4));
    const { rows } = pool;
    const pick = (range: readonly [number, number]): number => this.#random.float(range[0], range[1]);
    for (let at = pool.end; at < end; at += STRIDE) {
      const direction = pick(angle);
      const across = cos(direction);
      // A cell is twice as tall as it is wide.
      const down = sin(direction) * (style.characters ? 0.5 : 1);
      const radius = pick(style.radius);
      const speed = pick(style.speed);
      rows[at + X] = x + offset.x + across * radius;
      rows[at + Y] = y + offset.y + down * radius;
      rows[at + SPEED_X] = across * speed;
      rows[at + SPEED_Y] = down * speed;
      rows[at + AGE] = 0;
      rows[at + AGEING] = (AGES * this.#dt) / Math.max(pick(style.seconds), this.#dt);
    }
    pool.end = end;
    this.#count += count;
  }

  #step(): boolean {
    this.#count = 0;
    for (const [style, pool] of this.pools) {
      pool.step(style, this.#dt);
      this.#count += pool.end / STRIDE;
      if (pool.end === 0) this.pools.delete(style);
    }
    for (const trail of this.trails) {
      const point = pointOf(trail.place);
      const due = trail.owed + trail.count * this.#dt;
      trail.owed = due % 1;
      if (!point) this.trails.delete(trail);
      else if (due >= 1) this.emit(trail, point, Math.floor(due));
    }
    return this.#count > 0 || this.trails.size > 0;
  }
}

const makeParticles = (g: Clock & Pick<Game, "random">): Particles => new Particles(g);

function sourceOf(style: ParticleStyle, place: Place, { count, angle, offset }: EmitOptions): Source {
  if (!(style instanceof ParticleStyle))
    throw new TypeError("Cannot make particles of that: expected what particles() gives");
  return {
    style,
    place,
    count: checkedNumber("make particles", "count", count ?? style.count, 0),
    angle: angle === undefined ? style.angle : rangeOf("angle", angle),
    offset: { x: offset?.x ?? 0, y: offset?.y ?? 0 },
    owed: 0,
  };
}

function runningParticles<State>(g: Game<State>): Particles {
  const all = g.local(makeParticles);
  all.run();
  drawAfterSprites(g, drawParticles, Layer.particles);
  return all;
}

/** Throws out particles all at once, from a point or the centre of an entity. */
export function burst<State>(g: Game<State>, style: ParticleStyle, place: Place, options: EmitOptions = {}): void {
  checkGame(g, "burst(g, kind, place)");
  const source = sourceOf(style, place, options);
  runningParticles(g).emit(source, checkedPoint("make particles", place), source.count);
}

/** Makes `count` particles a second from a point or an entity, until it is cancelled or the entity is destroyed. */
export function trail<State>(g: Game<State>, style: ParticleStyle, place: Place, options: EmitOptions = {}): Timer {
  checkGame(g, "trail(g, kind, place)");
  const source = sourceOf(style, place, options);
  checkedPoint("make particles", place);
  const { trails } = runningParticles(g);
  trails.add(source);
  return { cancel: () => void trails.delete(source) };
}

/** A draw system: draws the scene's particles. It follows `drawSprites`, unless the scene's list places it. */
export function drawParticles<State>(g: Game<State>, screen: Screen): void {
  // Making them here would seed them from the drawing's stream, and so by which frames were drawn.
  if (!runningStage(g).locals.has(makeParticles)) return;
  for (const [style, pool] of g.local(makeParticles).pools) {
    if (style.characters) pool.drawCharacters(style.characters, style.colors, screen);
    else pool.drawPixels(style, screen);
  }
}
