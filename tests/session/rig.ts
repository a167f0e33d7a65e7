import { memoryStorage } from "../../engine/core/services.ts";
import { Session } from "../../engine/session/session.ts";
import { VirtualTerminal } from "../../engine/vt/terminal.ts";

export const services = () => ({ storage: memoryStorage(), speaker: { play() {} } });

/** A session on a virtual terminal and a virtual clock, with nothing between them. */
export class Rig {
  now = 0;
  /** All that the session has written. */
  output = "";
  writable = true;
  readonly screen;
  readonly session;

  constructor(game = {}, { cols = 40, rows = 12, profile = "kitty", ...options } = {}) {
    this.screen = new VirtualTerminal({ cols, rows, profile });
    const { env } = this.screen;
    this.session = new Session(game, { cols, rows, now: 0, seed: 1, services: services(), env, ...options });
    this.write(this.session.enter());
    this.advance();
  }

  get g() {
    return this.session.simulation.game;
  }

  write(bytes) {
    const text = new TextDecoder().decode(bytes);
    this.output += text;
    this.screen.write(bytes);
    const replies = this.screen.takeReplies();
    if (replies.length > 0) this.session.receive(replies, this.now);
    return text;
  }

  /** Lets the session write all that it wants to, and gives that. */
  advance() {
    const text = this.write(this.session.advance(this.now, this.writable));
    return text && text + this.advance();
  }

  /** Moves the clock to the session's next wish, as often as asked. */
  step(times = 1) {
    let text = "";
    for (let step = 0; step < times; step++) {
      this.now = Math.max(this.now, this.session.wakeAt);
      text += this.advance();
    }
    return text;
  }

  type(input) {
    this.session.receive(typeof input === "string" ? new TextEncoder().encode(input) : input, this.now);
    return this.advance();
  }

  resize(cols, rows) {
    this.screen.resize(cols, rows);
    this.session.resize(cols, rows, this.now);
    return this.advance();
  }
}

/** A game that keeps every event in its state, and shows its tick. */
export const recorder = (settings = {}) => ({
  state: () => ({ events: [] }),
  update: (g) => g.state.events.push(...g.input.events),
  draw: (g, screen) => screen.text(0, 0, `tick ${g.tick}`),
  ...settings,
});

/** Key events as `"press a"`. */
export const keysOf = (rig) =>
  rig.g.state.events.filter(({ type }) => type === "key").map(({ action, key }) => `${action} ${key}`);
