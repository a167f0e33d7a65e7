import { type Clip, clipSeconds, frameAt } from "../assets/sprite-sheet.ts";
import { type Component, component } from "../ecs/component.ts";
import type { Entity } from "../ecs/entity.ts";
import type { Game } from "../game/game.ts";
import { Sprite } from "../game/stock.ts";

/** A clip as it plays. */
export interface AnimatedValues {
  clip: Clip;
  /** The seconds of the clip that have played. */
  time: number;
  /** 2 plays twice as fast, and 0 pauses. */
  speed: number;
  /** Whether a clip that does not loop has reached its end. */
  finished: boolean;
}

const NOTHING: Clip = Object.freeze({ frames: [], durations: [], plays: 1 });

/** Makes `animate` show a clip in an entity's sprite. `playClip` adds it. */
export const Animated: Component<AnimatedValues, [clip: Clip, options?: { time?: number; speed?: number }]> = component(
  { clip: NOTHING, time: 0, speed: 1, finished: false as boolean },
  (clip, options) => {
    if (clip?.frames?.length > 0) return { ...options, clip };
    throw new TypeError(`Cannot play ${clip}: expected a clip, such as sheet.clips.run. Check the name of its tag`);
  },
);

/** Shows a clip from its start, unless the entity is playing it already, so it is safe to call on every tick. */
export function playClip(entity: Entity, clip: Clip): Entity {
  const current = entity.has(Animated) ? entity.get(Animated) : undefined;
  if (!entity.alive || (current && current.clip === clip)) return entity;
  entity.add(Animated(clip, { speed: current?.speed }));
  if (entity.has(Sprite)) entity.get(Sprite).image = clip.frames[0];
  else entity.add(Sprite(clip.frames[0]));
  return entity;
}

/** A system: moves each clip on by a tick, and puts its frame in the entity's sprite. */
export function animate<State>(g: Game<State>): void {
  g.bulk([Animated, Sprite], (ids, { clip, time, speed, finished }, { image }) => {
    let isPlaying = false;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const { durations, plays } = clip[id];
      // The frame comes before the step, so that the first lasts as long as the others.
      image[id] = frameAt(clip[id], time[id]);
      finished[id] = plays < Infinity && time[id] + 1e-9 >= clipSeconds(durations) * plays;
      time[id] += speed[id] * g.dt;
      isPlaying ||= !finished[id] && speed[id] !== 0;
    }
    if (isPlaying) g.wake();
  });
}
