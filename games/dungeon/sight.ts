/** Field of view and lighting: the hero sees a place if it is in the line of sight and light falls on it. */
import { hypot, rgb, type Vector } from "glyphcade";
import { FOV } from "rot-js";
import { indexOf, isOpen, placesOf } from "./level.ts";
import { FULL_OIL, type Run } from "./things.ts";

const EYESIGHT = 16;
const [LANTERN, FIRE, MOSS] = [
  [255, 190, 110],
  [255, 130, 45],
  [0, 130, 130],
];

function lightsOf({ hero, level }: Run) {
  const light = (reach: number, color: number[]) => (place: Vector) => ({ place, reach, color });
  return [
    light(hero.oil > 0 ? 3.5 + 4 * Math.min(1, (2 * hero.oil) / FULL_OIL) : 1.9, LANTERN)(hero),
    ...level.braziers.filter(({ isLit }) => isLit).map(light(7, FIRE)),
    ...level.monsters.filter(({ kind }) => kind === "wyrm" || kind === "fire imp").map(light(3.5, FIRE)),
    ...level.items.filter(({ kind }) => kind === "ember").map(light(9, FIRE)),
    ...placesOf(level, /"/g).map(light(2.9, MOSS)),
  ];
}

/** The colour of the light on each place that the hero can see, by the place's index. */
export function look(run: Run): Map<number, number> {
  const { hero, level } = run;
  const fov = new FOV.PreciseShadowcasting((x, y) => isOpen(level, { x, y }));
  const lit = new Map<number, number[]>();
  for (const { place, reach, color } of lightsOf(run)) {
    fov.compute(place.x, place.y, Math.floor(reach), (x, y) => {
      const strength = 1 - hypot(x - place.x, y - place.y) / reach;
      if (strength <= 0) return;
      const sum = lit.getOrInsert(indexOf(level, { x, y }), [0, 0, 0]);
      for (const channel of [0, 1, 2]) sum[channel] += color[channel] * (0.15 + 0.85 * strength);
    });
  }

  const sight = new Map<number, number>();
  fov.compute(hero.x, hero.y, EYESIGHT, (x, y) => {
    const at = indexOf(level, { x, y });
    const sum = lit.get(at);
    if (!sum) return;
    // Scaling a glare down keeps its hue, where clipping would turn it white.
    const [red, green, blue] = sum.map((channel) => (channel * 255) / Math.max(255, ...sum));
    sight.set(at, rgb(red, green, blue));
  });
  return sight;
}
