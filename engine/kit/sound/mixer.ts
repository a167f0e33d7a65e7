import type { SoundSource } from "../../core/services.ts";
import type { Sound } from "./sound.ts";
import { type Voice, voiceOf } from "./synth.ts";

/** Past this many effects at once, the oldest stops. */
const MAX_EFFECTS = 16;
/** Louder samples are squeezed towards 1 instead of being clipped. */
const KNEE = 0.7;

interface Playing {
  sound: Sound;
  volume: number;
  speed: number;
  /** Made when a speaker first asks, so that a tick pays nothing for it. */
  voice?: Voice;
}

/** All that one run is playing, as a single source. */
export class Mixer {
  #muted = false;
  #effects: Playing[] = [];
  #music: Playing | undefined;

  /** Muting drops the effects and pauses the music. */
  get muted(): boolean {
    return this.#muted;
  }

  set muted(muted: boolean) {
    this.#muted = muted;
    if (muted) this.#effects = [];
  }

  /** Whether a speaker would get anything from `source`. */
  get isAudible(): boolean {
    return !this.#muted && (this.#effects.length > 0 || this.#music !== undefined);
  }

  /** Starts an effect. Copies that would start on the same sample play as one, since they would only be louder. */
  addEffect(sound: Sound, volume: number, speed: number): void {
    if (this.#muted) return;
    const twin = this.#effects.find((each) => !each.voice && each.sound === sound && each.speed === speed);
    if (twin) twin.volume = Math.max(twin.volume, volume);
    else if (this.#effects.push({ sound, volume, speed }) > MAX_EFFECTS) this.#effects.shift();
  }

  /** Changes the music. Asking for what is already playing does not restart it. */
  setMusic(sound: Sound | undefined, volume: number, speed: number): void {
    const music = this.#music;
    if (music && music.sound === sound && music.speed === speed) music.volume = volume;
    else this.#music = sound && { sound, volume, speed };
  }

  readonly source: SoundSource = (block) => {
    block.fill(0);
    if (!this.isAudible) return false;
    if (this.#music) loop(this.#music, block);
    this.#effects = this.#effects.filter((effect) => {
      effect.voice ??= voiceOf(effect.sound, effect.volume, effect.speed);
      return effect.voice(block) === block.length;
    });
    for (let i = 0; i < block.length; i++) {
      const excess = Math.abs(block[i]) - KNEE;
      if (excess > 0) block[i] = Math.sign(block[i]) * (KNEE + ((1 - KNEE) * excess) / (excess + 1 - KNEE));
    }
    return this.isAudible;
  };
}

/** Fills an empty block with music, whose volume may change while it plays. */
function loop(music: Playing, block: Float32Array): void {
  for (let done = 0; done < block.length; ) {
    music.voice ??= voiceOf(music.sound, 1, music.speed);
    done += music.voice(block.subarray(done));
    if (done < block.length) music.voice = undefined;
  }
  for (let i = 0; i < block.length; i++) block[i] *= music.volume;
}
