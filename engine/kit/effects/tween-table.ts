import { type Color, mix, toRgb } from "../../core/color.ts";
import { lerp } from "../../core/math.ts";
import type { Entity } from "../../ecs/entity.ts";
import type { Timer } from "../../game/timers.ts";
import type { Easing } from "./easing.ts";
import { type Clock, ticker } from "./schedule.ts";

/** An object as a tween sees it. */
export type Fields = Record<string, Color | undefined>;

/** One field that a tween moves. */
export interface Goal {
  name: string;
  isColor: boolean;
  to: number;
}

/** A tween's settings, checked, with times in ticks. */
export interface Plan {
  delay: number;
  pass: number;
  plays: number;
  yoyo: boolean;
  easing: Easing;
  owner: Entity | undefined;
  done: (() => void) | undefined;
}

// A row for each field being moved, in order of age. As objects, thousands of tweens outlive the young heap, and
// collecting them costs more than running them.
const [SERIAL, BORN, AGE, PASS, END, FROM, TO, FLAGS, STRIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const [LIVE, COLOR, YOYO] = [1, 2, 4];

/** A scene's tweens. */
export class TweenTable {
  #rows = new Float64Array(16 * STRIDE);
  readonly #targets: Fields[] = [];
  readonly #names: string[] = [];
  readonly #easings: Easing[] = [];
  readonly #owners: Plan["owner"][] = [];
  readonly #dones: Plan["done"][] = [];
  /** The serial of the tween that moves each field, by the field's name and then its object. */
  readonly #holders = new Map<string, Map<Fields, number>>();
  readonly #g: Clock;
  readonly #run: () => void;
  #made = 0;

  constructor(g: Clock) {
    this.#g = g;
    this.#run = ticker(g, () => this.#step());
  }

  add(target: Fields, goals: readonly Goal[], { delay, pass, plays, yoyo, easing, owner, done }: Plan): Timer {
    this.#run();
    const serial = this.#made++;
    for (const { name, isColor, to } of goals) {
      const row = this.#targets.push(target) - 1;
      this.#names.push(name);
      this.#easings.push(easing);
      this.#owners.push(owner);
      this.#dones.push(done);
      const at = row * STRIDE;
      if (at === this.#rows.length) this.#rows = new Float64Array(this.#rows.buffer.transferToFixedLength(2 * at * 8));
      const rows = this.#rows;
      rows[at + SERIAL] = serial;
      rows[at + BORN] = this.#g.tick;
      rows[at + AGE] = -delay;
      rows[at + PASS] = pass;
      rows[at + END] = pass * plays * (yoyo ? 2 : 1);
      rows[at + TO] = to;
      rows[at + FLAGS] = LIVE | (isColor ? COLOR : 0) | (yoyo ? YOYO : 0);
      if (delay === 0) this.#begin(row);
    }
    return { cancel: () => this.#stop(serial) };
  }

  #begin(row: number): void {
    const target = this.#targets[row];
    const name = this.#names[row];
    const holders = this.#holders.get(name) ?? this.#holders.getOrInsert(name, new Map());
    const rival = holders.get(target);
    if (rival !== undefined) this.#stop(rival, name);
    const at = row * STRIDE;
    holders.set(target, this.#rows[at + SERIAL]);
    this.#rows[at + FROM] = this.#rows[at + FLAGS] & COLOR ? toRgb(target[name] ?? "white") : Number(target[name]);
  }

  /** Stops a tween, or only one of its fields. */
  #stop(serial: number, name?: string): void {
    const rows = this.#rows;
    const count = this.#targets.length;
    let row = 0;
    for (let end = count; row < end; ) {
      const middle = (row + end) >> 1;
      if (rows[middle * STRIDE + SERIAL] < serial) row = middle + 1;
      else end = middle;
    }
    for (; row < count && rows[row * STRIDE + SERIAL] === serial; row++) {
      if (name === undefined || name === this.#names[row]) rows[row * STRIDE + FLAGS] &= ~LIVE;
    }
  }

  #step(): boolean {
    const { tick } = this.#g;
    const count = this.#targets.length;
    let done: Plan["done"];
    for (let row = 0, at = 0; row < count; row++, at += STRIDE) {
      // `done` may add tweens, which can replace the array.
      const rows = this.#rows;
      if (this.#owners[row]?.alive === false) rows[at + FLAGS] &= ~LIVE;
      if (rows[at + FLAGS] & LIVE && rows[at + BORN] !== tick) {
        const age = ++rows[at + AGE];
        if (age === 0) this.#begin(row);
        else if (age > 0) this.#move(row, age);
        if (age === rows[at + END]) {
          rows[at + FLAGS] &= ~LIVE;
          done = this.#dones[row];
        }
      }
      if (done && (row + 1 === count || rows[at + STRIDE + SERIAL] !== rows[at + SERIAL])) {
        done();
        done = undefined;
      }
    }
    return this.#sweep() > 0;
  }

  #move(row: number, age: number): void {
    const rows = this.#rows;
    const at = row * STRIDE;
    const flags = rows[at + FLAGS];
    const passes = Math.ceil(age / rows[at + PASS]) - 1;
    const share = (age - passes * rows[at + PASS]) / rows[at + PASS];
    const time = flags & YOYO && passes & 1 ? 1 - share : share;
    const amount = time === 0 || time === 1 ? time : this.#easings[row](time);
    const from = rows[at + FROM];
    const to = rows[at + TO];
    const value = amount === 1 ? to : flags & COLOR ? mix(from, to, amount) : lerp(from, to, amount);
    this.#targets[row][this.#names[row]] = value;
  }

  /** Drops the rows that are over, and says how many are left. */
  #sweep(): number {
    const rows = this.#rows;
    const [targets, names, easings, owners, dones] = [
      this.#targets,
      this.#names,
      this.#easings,
      this.#owners,
      this.#dones,
    ];
    let kept = 0;
    for (let row = 0, at = 0; row < targets.length; row++, at += STRIDE) {
      if (!(rows[at + FLAGS] & LIVE)) {
        const holders = this.#holders.get(names[row]);
        if (holders?.get(targets[row]) === rows[at + SERIAL]) holders.delete(targets[row]);
        if (holders?.size === 0) this.#holders.delete(names[row]);
      } else if (kept++ < row) {
        const to = kept - 1;
        for (let field = 0; field < STRIDE; field++) rows[to * STRIDE + field] = rows[at + field];
        targets[to] = targets[row];
        names[to] = names[row];
        easings[to] = easings[row];
        owners[to] = owners[row];
        dones[to] = dones[row];
      }
    }
    for (const column of [targets, names, easings, owners, dones]) column.length = kept;
    return kept;
  }
}
