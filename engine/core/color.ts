import cssColors from "color-name";

/** `0xrrggbb`, `"#rrggbb"`, `"#rgb"` or a CSS name such as `"gold"`. */
export type Color = number | string;

const NAMED: ReadonlyMap<string, number> = new Map(
  Object.entries(cssColors).map(([name, [red, green, blue]]) => [name, rgb(red, green, blue)]),
);

/** Packs three channels, each clamped to 0–255, as `0xrrggbb`. */
export function rgb(red: number, green: number, blue: number): number {
  return (channel(red) << 16) | (channel(green) << 8) | channel(blue);
}

function channel(value: number): number {
  return value >= 255 ? 255 : value > 0 ? (value + 0.5) | 0 : 0;
}

/** Any colour as `0xrrggbb`. */
export function toRgb(color: Color): number {
  if (typeof color === "number" && (color & 0xffffff) === color) return color;
  const parsed = typeof color === "string" ? (NAMED.get(color) ?? parseColor(color)) : undefined;
  if (parsed !== undefined) return parsed;
  const found = typeof color === "string" ? JSON.stringify(color) : color;
  throw new TypeError(`Cannot use ${found} as a colour: expected 0xrrggbb, "#rrggbb" or a CSS name such as "gold"`);
}

function parseColor(text: string): number | undefined {
  if (/^#[\da-f]{6}$/i.test(text)) return Number.parseInt(text.slice(1), 16);
  if (/^#[\da-f]{3}$/i.test(text)) return Number.parseInt(text.slice(1).replace(/./g, "$&$&"), 16);
  return NAMED.get(text.toLowerCase());
}

/** The colour `amount` of the way (0 to 1) from one colour to another. */
export function mix(from: Color, to: Color, amount: number): number {
  const a = toRgb(from);
  const b = toRgb(to);
  const keep = 1 - amount;
  return rgb(
    (a >> 16) * keep + (b >> 16) * amount,
    ((a >> 8) & 255) * keep + ((b >> 8) & 255) * amount,
    (a & 255) * keep + (b & 255) * amount,
  );
}

/** Turns `0xrrggbb` into a pixel word's `0xbbggrr`, or back. Alpha is dropped. */
export function swapRedBlue(color: number): number {
  return ((color & 255) << 16) | (color & 0xff00) | ((color >> 16) & 255);
}
