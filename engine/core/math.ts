/**
 * Maths for simulations. JavaScript engines may round `Math.sin`, `cos`, `atan2`, `hypot`, `pow` and `exp` differently,
 * so these use only arithmetic and `Math.sqrt`, which give the same bits everywhere.
 */

/** A point or a direction. */
export interface Vector {
  x: number;
  y: number;
}

/** Keeps `value` between `min` and `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** The number `amount` of the way (0 to 1) from one number to another. */
export function lerp(from: number, to: number, amount: number): number {
  return from + (to - from) * amount;
}

/** `Math.hypot` of two numbers, identical on every runtime. */
export function hypot(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** `Math.sin`, identical on every runtime. */
export function sin(radians: number): number {
  const halfTurns = Math.round(radians / Math.PI);
  const x = radians - halfTurns * Math.PI;
  const s = x * x;
  // The Taylor series to x^19, which is exact to a double within a quarter turn of 0.
  const tail = 1 - (s / 110) * (1 - (s / 156) * (1 - (s / 210) * (1 - (s / 272) * (1 - s / 342))));
  const value = clamp(x * (1 - (s / 6) * (1 - (s / 20) * (1 - (s / 42) * (1 - (s / 72) * tail)))), -1, 1);
  return halfTurns % 2 === 0 ? value : 0 - value;
}

/** `Math.cos`, identical on every runtime. */
export function cos(radians: number): number {
  return radians === 0 ? 1 : sin(radians + Math.PI / 2);
}

/** `Math.atan2`, identical on every runtime. */
export function atan2(y: number, x: number): number {
  if (y === 0) return x < 0 ? Math.PI : 0;
  if (Math.abs(y) > Math.abs(x)) return (Math.sign(y) * Math.PI) / 2 - atanOfSlope(x / y);
  return atanOfSlope(y / x) + (x < 0 ? Math.sign(y) * Math.PI : 0);
}

/** For slopes from -1 to 1. Halving the angle twice makes the series converge in ten terms. */
function atanOfSlope(slope: number): number {
  const half = slope / (1 + hypot(1, slope));
  const quarter = half / (1 + hypot(1, half));
  let sum = 0;
  for (let odd = 19; odd > 0; odd -= 2) sum = 1 / odd - quarter * quarter * sum;
  return 4 * quarter * sum;
}
