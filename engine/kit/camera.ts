import type { Rect } from "../core/image.ts";
import { clamp, sin, type Vector } from "../core/math.ts";
import type { Entity } from "../ecs/entity.ts";
import type { Game } from "../game/game.ts";
import type { Screen } from "../game/screen.ts";
import { Position } from "../game/stock.ts";
import { checkGame } from "./check-game.ts";
import { boxOf } from "./collision/collider.ts";

/** The most cells in one snapped step. With a scale that fits no such step, the camera moves by pixels. */
const MAX_SNAP_CELLS = 4;

type Stage = Pick<Game, "display" | "dt" | "tick" | "wake">;

/** How a camera follows an entity. */
export interface FollowOptions {
  /** The size of a box in the middle of the view, in which the entity moves without moving the camera. */
  deadZone?: { width: number; height: number };
  /** About how many seconds the camera trails by. Default 0. */
  lag?: number;
}

/** What part of the world a scene shows. Get it with `camera(g)`. */
export class Camera {
  /** The top left of the view, in the world's pixels. */
  x = 0;
  y = 0;
  /** The view stays inside these, or at their top left if they are smaller. */
  bounds: Readonly<Rect> | undefined;
  /** Added to the followed entity's centre, to look ahead of it or above it. */
  readonly offset: Vector = { x: 0, y: 0 };
  /** Scrolls by whole terminal cells, so that the terminal can move what it shows and far fewer bytes are sent. */
  snap = false;
  readonly #g: Stage;
  #following: (FollowOptions & { target: Entity }) | undefined;
  #shake = { pixels: 0, ticks: 1, left: 0 };

  constructor(g: Stage) {
    this.#g = g;
  }

  /** The part of the world that is drawn now, in whole pixels, after bounds, shaking and snapping. */
  get view(): Rect {
    const { width, height, picture } = this.#g.display;
    const { pixels, ticks, left } = this.#shake;
    const reach = (pixels * left) / ticks;
    const place = (axis: "x" | "y", pixelsInCell: number, shake: number): number => {
      const step = this.snap ? snapStep(pixelsInCell) : 1;
      const snapped = Math.round(this.#bounded(axis, Math.round(this[axis] / step) * step));
      return snapped + Math.round(shake / step) * step + 0;
    };
    // Waves, and not random numbers, so that a shake leaves the game's random stream alone.
    const x = place("x", width / picture.width, reach * sin(left * 2.1 + 1));
    const y = place("y", height / picture.height, reach * sin(left * 1.3 + 2));
    return { x, y, width, height };
  }

  /** Centres the view on a point, as far as the bounds allow. */
  lookAt({ x, y }: Vector): void {
    this.x = this.#bounded("x", x - this.#g.display.width / 2);
    this.y = this.#bounded("y", y - this.#g.display.height / 2);
  }

  /** Looks at an entity now, and has `moveCamera` keep it in view. With no entity, stops following. */
  follow(target?: Entity, options: FollowOptions = {}): void {
    this.#following = target && { ...options, target };
    if (target) this.lookAt(this.#focus(target));
  }

  /** Shakes the view by up to some pixels, dying away. A stronger shake that is under way goes on. */
  shake(pixels: number, seconds = 0.3): void {
    const current = this.#shake;
    if (pixels * current.ticks < current.pixels * current.left) return;
    const ticks = Math.max(1, Math.round(seconds / this.#g.dt));
    this.#shake = { pixels, ticks, left: ticks };
    this.#g.wake();
  }

  /** The point of the world at a point of the frame, such as `g.input.mouse`. */
  toWorld({ x, y }: Vector): Vector {
    const { view } = this;
    return { x: x + view.x, y: y + view.y };
  }

  /** The point of the frame at a point of the world. */
  toScreen({ x, y }: Vector): Vector {
    const { view } = this;
    return { x: x - view.x, y: y - view.y };
  }

  /** One tick of following and shaking, as `moveCamera` does. */
  update(): void {
    if (this.#shake.left > 0) {
      this.#shake.left--;
      this.#g.wake();
    }
    if (!this.#following?.target.has(Position)) return;
    const { target, deadZone, lag = 0 } = this.#following;
    const { display, dt } = this.#g;
    const focus = this.#focus(target);
    for (const [axis, side] of AXES) {
      const centred = focus[axis] - display[side] / 2;
      const slack = (deadZone?.[side] ?? 0) / 2;
      const goal = this.#bounded(axis, clamp(this[axis], centred - slack, centred + slack));
      const gap = goal - this[axis];
      this[axis] = Math.abs(gap) < 0.05 ? goal : goal - gap * (lag / (lag + dt));
      if (this[axis] !== goal) this.#g.wake();
    }
  }

  /** From where the entity is drawn, a whole pixel, so that it does not shiver against the view. */
  #focus(target: Entity): Vector {
    const position = target.get(Position);
    const { x, y, width, height } = boxOf(target);
    return {
      x: Math.floor(position.x) + Math.round(x - position.x) + width / 2 + this.offset.x,
      y: Math.floor(position.y) + Math.round(y - position.y) + height / 2 + this.offset.y,
    };
  }

  #bounded(axis: "x" | "y", start: number): number {
    if (!this.bounds) return start;
    const side = axis === "x" ? "width" : "height";
    const room = this.bounds[side] - this.#g.display[side];
    return clamp(start, this.bounds[axis], this.bounds[axis] + Math.max(0, room));
  }
}

const AXES = [
  ["x", "width"],
  ["y", "height"],
] as const;

/** The fewest whole pixels that are also whole cells. */
function snapStep(pixelsInCell: number): number {
  for (let cells = 1; cells <= MAX_SNAP_CELLS; cells++) {
    const pixels = cells * pixelsInCell;
    if (Math.abs(pixels - Math.round(pixels)) < 1e-9) return Math.round(pixels);
  }
  return 1;
}

const makeCamera = (g: Stage): Camera => new Camera(g);

/** The running scene's camera. */
export function camera<State>(g: Game<State>): Camera {
  checkGame(g, "camera(g)");
  return g.local(makeCamera);
}

/** A system: follows and shakes. Place it after whatever moves the followed entity, such as `movement`. */
export function moveCamera<State>(g: Game<State>): void {
  camera(g).update();
}

/** A draw system: draws what follows through the camera. A `parallax` below 1 scrolls slower, as far things do. */
export function applyCamera<State>(g: Game<State>, screen: Screen, parallax = 1): void {
  const { x, y } = camera(g).view;
  screen.camera(x * parallax, y * parallax);
}
