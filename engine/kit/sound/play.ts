/** Sound flows one way: nothing here tells a game what a speaker has done, so it cannot change a run. */

import { clamp } from "../../core/math.ts";
import type { Game } from "../../game/game.ts";
import { checkGame } from "../check-game.ts";
import { Mixer } from "./mixer.ts";
import { checkRange, type Sound } from "./sound.ts";

/** How to play a sound this time. */
export interface PlayOptions {
  /** From 0 to 1. Default 1. */
  volume?: number;
  /** From 0.1 to 10: 2 is twice as fast and an octave higher. Default 1. */
  speed?: number;
}

const makeMixer = (): Mixer => new Mixer();

/** Plays a sound once, over whatever else is playing. */
export function playSound(g: Game, sound: Sound, options: PlayOptions = {}): void {
  checkGame(g, "playSound(g, sound)");
  g.shared(makeMixer).addEffect(sound, ...settingsFor(sound, options));
  wakeSpeaker(g);
}

/** Loops a sound in place of the current music, across scenes. If it is already playing, it carries on. */
export function playMusic(g: Game, music: Sound, options: PlayOptions = {}): void {
  checkGame(g, "playMusic(g, sound)");
  g.shared(makeMixer).setMusic(music, ...settingsFor(music, options));
  wakeSpeaker(g);
}

/** Ends the music. Effects play on. */
export function stopMusic(g: Game): void {
  g.shared(makeMixer).setMusic(undefined, 0, 1);
}

/** Silences the game, or lets it be heard again. The music waits meanwhile. */
export function setMuted(g: Game, muted: boolean): void {
  g.shared(makeMixer).muted = muted;
  wakeSpeaker(g);
}

/** What `setMuted` last set. */
export function isMuted(g: Game): boolean {
  return g.shared(makeMixer).muted;
}

function wakeSpeaker(g: Game): void {
  const mixer = g.shared(makeMixer);
  if (mixer.isAudible) g.host.speaker.play(mixer.source);
}

/** Games compute these from distances and scores, so one out of range is brought back and not refused. */
function settingsFor(sound: Sound, { volume = 1, speed = 1 }: PlayOptions): [volume: number, speed: number] {
  if (!sound?.source) {
    const found = sound instanceof Promise ? "a promise, which needs await" : JSON.stringify(sound);
    throw new TypeError(`Cannot play a sound: found ${found}, expected the result of sound(), tune() or loadSound()`);
  }
  const settings: [number, number] = [clamp(volume, 0, 1), clamp(speed, 0.1, 10)];
  checkRange("play a sound", "volume", settings[0], [0, 1]);
  checkRange("play a sound", "speed", settings[1], [0.1, 10]);
  return settings;
}
