import { type Color, rgb, toRgb } from "../../core/color.ts";
import { sin } from "../../core/math.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { SURFACE } from "../../raster/canvas.ts";
import { checkGame } from "../check-game.ts";
import {
  type Clock,
  checkedNumber,
  checkedPoint,
  drawAfterSprites,
  Layer,
  type Place,
  pointOf,
  ticker,
  ticksIn,
} from "./schedule.ts";

/** A light in a scene. Its fields can be changed or tweened. */
export interface Light {
  /** How far it reaches. */
  radius: number;
  color: Color;
  /** At 1, white light shows things at its centre in their own colours. */
  strength: number;
  /** How much of its strength wavers, from 0 to 1. Flickering keeps an on-demand game awake. */
  readonly flicker: number;
  /** Puts it out. */
  cancel(): void;
}

/** A new light. Only `radius` is needed. With `seconds`, it dies away over that time. */
export type LightOptions = Pick<Light, "radius"> & Partial<Omit<Light, "cancel">> & { seconds?: number };

interface Lamp {
  readonly place: Place;
  readonly ticks: number;
  readonly phase: number;
  age: number;
}

/** A light as it shines at one moment. */
interface Glow {
  x: number;
  y: number;
  radius: number;
  red: number;
  green: number;
  blue: number;
}

/** Light can brighten a colour this much and no more. */
const BRIGHTEST = 2;

/** A scene's light. Get it with `lighting(g)`. */
export class Lighting {
  /** The light that is everywhere. White leaves unlit things as they are. */
  ambient: Color = 0;
  /** Whether a tile stops light. A wall is lit itself. It may be asked about tiles off the map. */
  walls: ((col: number, row: number) => boolean) | undefined;
  /** The side of the tiles that `walls` is asked about. */
  tileSize = 1;
  /** How many times as long a step in y is as one in x. A game of characters sets 2, and no pixel is lit. */
  aspect = 1;
  readonly #g: Clock;
  readonly #lamps = new Map<Light, Lamp>();
  readonly #run: () => void;
  #added = 0;
  #levels = new Float32Array(0);

  constructor(g: Clock) {
    this.#g = g;
    this.#run = ticker(g, () => this.#step());
  }

  /** Adds a light at a point, or one that follows an entity and goes out when that is destroyed. */
  add(place: Place, { radius, color = "white", strength = 1, flicker = 0, seconds }: LightOptions): Light {
    const action = "add a light";
    checkedPoint(action, place);
    const light: Light = {
      radius: checkedNumber(action, "radius", radius, 0),
      color: toRgb(color),
      strength: checkedNumber(action, "strength", strength, 0),
      flicker: checkedNumber(action, "flicker", flicker, 0),
      cancel: () => void this.#lamps.delete(light),
    };
    const ticks = seconds === undefined ? Infinity : ticksIn(this.#g, checkedNumber(action, "seconds", seconds, 0));
    this.#run();
    this.#lamps.set(light, { place, ticks, phase: 2.4 * this.#added++, age: 0 });
    return light;
  }

  /** A colour as it looks at a point, for lighting characters. `shade("white", x, y)` is the light there. */
  shade(color: Color, x: number, y: number): number {
    let [red, green, blue] = channels(this.ambient, 1 / 255);
    for (const [light, lamp] of this.#lamps) {
      const point = pointOf(lamp.place);
      const share = point ? falloff(x - point.x, (y - point.y) * this.aspect, light.radius) : 0;
      const glow = share > 0 && this.#glow(light, lamp);
      if (!glow || !this.#reaches(glow, this.#tile(x), this.#tile(y))) continue;
      red += glow.red * share;
      green += glow.green * share;
      blue += glow.blue * share;
    }
    const own = toRgb(color);
    return rgb(lit(own >> 16, red), lit((own >> 8) & 255, green), lit(own & 255, blue));
  }

  /** Lights the pixels that have been drawn, as `drawLighting` does. */
  draw(screen: Screen): void {
    if (this.aspect !== 1 || (this.#lamps.size === 0 && toRgb(this.ambient) === 0xffffff)) return;
    const { data, [SURFACE]: surface } = screen;
    const { width, left, top, right, bottom } = surface;
    if (this.#levels.length !== data.length) this.#levels = new Float32Array(data.length);
    const levels = this.#levels.fill(0);
    for (const [light, lamp] of this.#lamps) {
      const glow = this.#glow(light, lamp);
      if (glow) this.#shine(glow, screen);
    }
    const [red, green, blue] = channels(this.ambient, 1 / 255);
    for (let row = top; row < bottom; row++) {
      for (let at = 4 * (row * width + left), end = 4 * (row * width + right); at < end; at += 4) {
        data[at] = lit(data[at], red + levels[at]);
        data[at + 1] = lit(data[at + 1], green + levels[at + 1]);
        data[at + 2] = lit(data[at + 2], blue + levels[at + 2]);
      }
    }
  }

  #shine(glow: Glow, { cameraX, cameraY, width, height }: Screen): void {
    const { x, y, radius, red, green, blue } = glow;
    const { walls } = this;
    const levels = this.#levels;
    const left = Math.max(cameraX, Math.ceil(x - radius));
    const right = Math.min(cameraX + width - 1, x + radius);
    const bottom = Math.min(cameraY + height - 1, y + radius);
    // Shadows are whole tiles, so one row of them serves several rows of pixels.
    let reached: boolean[] = [];
    let tileRow = Number.NaN;
    for (let row = Math.max(cameraY, Math.ceil(y - radius)); row <= bottom; row++) {
      if (walls && this.#tile(row) !== tileRow) [reached, tileRow] = [[], this.#tile(row)];
      let at = 4 * ((row - cameraY) * width + left - cameraX);
      for (let column = left; column <= right; column++, at += 4) {
        const share = falloff(column - x, row - y, radius);
        if (share === 0) continue;
        if (walls) {
          const slot = this.#tile(column) - this.#tile(left);
          reached[slot] ??= this.#reaches(glow, this.#tile(column), tileRow);
          if (!reached[slot]) continue;
        }
        levels[at] += red * share;
        levels[at + 1] += green * share;
        levels[at + 2] += blue * share;
      }
    }
  }

  #glow(light: Light, { place, ticks, phase, age }: Lamp): Glow | undefined {
    const point = pointOf(place);
    if (!point) return undefined;
    const time = age * this.#g.dt;
    const waver = light.flicker && light.flicker * (0.5 + (sin(time * 11 + phase) + sin(time * 17.3 + 2 * phase)) / 4);
    const [red, green, blue] = channels(light.color, (light.strength * (1 - age / ticks) * (1 - waver)) / 255);
    return { x: point.x, y: point.y, radius: light.radius, red, green, blue };
  }

  #tile(position: number): number {
    return Math.floor(position / this.tileSize);
  }

  /** Whether no wall lies between. It tries the line both ways, so that a wall is lit all along its face. */
  #reaches({ x, y }: Glow, col: number, row: number): boolean {
    const { walls } = this;
    if (!walls) return true;
    const fromCol = this.#tile(x);
    const fromRow = this.#tile(y);
    const across = col - fromCol;
    const down = row - fromRow;
    const steps = Math.max(Math.abs(across), Math.abs(down));
    const isClear = (round: (offset: number) => number): boolean => {
      for (let step = 1; step < steps; step++) {
        if (walls(fromCol + round((across * step) / steps), fromRow + round((down * step) / steps))) return false;
      }
      return true;
    };
    return isClear(roundOutwards) || isClear(Math.trunc);
  }

  #step(): boolean {
    let isChanging = false;
    for (const [light, lamp] of this.#lamps) {
      if (++lamp.age >= lamp.ticks || !pointOf(lamp.place)) this.#lamps.delete(light);
      else isChanging ||= light.flicker > 0 || lamp.ticks < Infinity;
    }
    return isChanging;
  }
}

const roundOutwards = (offset: number): number => Math.sign(offset) * Math.round(Math.abs(offset));

/** From 1 at a light's centre, smoothly to 0 at its radius. */
function falloff(across: number, down: number, radius: number): number {
  const left = 1 - (across * across + down * down) / (radius * radius);
  return left > 0 ? left * left : 0;
}

function lit(channel: number, level: number): number {
  return Math.min(255, channel * Math.min(level, BRIGHTEST) + 0.5) | 0;
}

function channels(color: Color, scale: number): [number, number, number] {
  const value = toRgb(color);
  return [(value >> 16) * scale, ((value >> 8) & 255) * scale, (value & 255) * scale];
}

const makeLighting = (g: Clock): Lighting => new Lighting(g);

/** The running scene's lighting. From the first call, the scene's pixels are dark wherever no light falls. */
export function lighting<State>(g: Game<State>): Lighting {
  checkGame(g, "lighting(g)");
  drawAfterSprites(g, drawLighting, Layer.lighting);
  return g.local(makeLighting);
}

/** A draw system: lights the pixels drawn so far. It follows `drawSprites`, unless the scene's list places it. */
export function drawLighting<State>(g: Game<State>, screen: Screen): void {
  g.local(makeLighting).draw(screen);
}
