import { SAMPLE_RATE, type SoundSource, type Speaker } from "../../core/services.ts";

const BLOCK_SAMPLES = 1024;
const BLOCK_SECONDS = BLOCK_SAMPLES / SAMPLE_RATE;
/** How far ahead of the clock sound is queued: enough to ride out a slow frame, too little to hear as lag. */
const LEAD_SECONDS = 0.08;
const PUMP_MS = 15;

/** Plays through WebAudio. Until the player's first key or touch, which browsers insist on, sounds pass unheard. */
export class WebSpeaker implements Speaker {
  #context: AudioContext | undefined;
  #source: SoundSource | undefined;
  #timer = 0;
  #isAllowed = false;
  #isPaused = false;
  /** The time up to which the source has been read, on the context's clock while that runs and else on the page's. */
  #readUntil = 0;
  #wasHeard = false;

  play(source: SoundSource): void {
    this.#source = source;
    this.#timer ||= window.setTimeout(() => this.#pump());
  }

  /** Call this during a user's gesture. */
  allow(): void {
    this.#isAllowed = true;
    if (this.#source || this.#context) this.#open();
  }

  /** Holds the sound where it is, or lets it go on. */
  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    if (this.#source) this.play(this.#source);
  }

  /** Ends the sound, and frees the device. */
  close(): void {
    clearTimeout(this.#timer);
    this.#context?.close();
    this.#context = this.#source = undefined;
    this.#timer = 0;
  }

  #open(): void {
    try {
      // At the engine's own rate, blocks meet exactly and do not click.
      this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    } catch {
      // A game goes on without sound.
      this.#isAllowed = false;
    }
  }

  #pump(): void {
    this.#timer = 0;
    if (this.#isPaused) return;
    if (this.#isAllowed && !this.#context) this.#open();
    // A context's clock stands still while it starts, so the sound that opened it is not lost.
    const context = this.#context;
    const now = context ? context.currentTime : performance.now() / 1000;
    if (this.#readUntil < now || this.#wasHeard !== Boolean(context)) {
      this.#readUntil = Math.ceil(now / BLOCK_SECONDS) * BLOCK_SECONDS;
    }
    this.#wasHeard = Boolean(context);
    for (; this.#source && this.#readUntil < now + LEAD_SECONDS; this.#readUntil += BLOCK_SECONDS) {
      const block = new Float32Array(BLOCK_SAMPLES);
      if (!this.#source(block)) this.#source = undefined;
      if (context) queue(context, block, this.#readUntil);
    }
    if (this.#source) this.#timer = window.setTimeout(() => this.#pump(), PUMP_MS);
  }
}

function queue(context: AudioContext, block: Float32Array<ArrayBuffer>, at: number): void {
  const buffer = new AudioBuffer({ length: block.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(block, 0);
  const node = new AudioBufferSourceNode(context, { buffer });
  node.connect(context.destination);
  node.start(at);
}
