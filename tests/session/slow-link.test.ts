import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "../../engine/session/session.ts";
import { VirtualTerminal } from "../../engine/vt/terminal.ts";
import { Rig, recorder, services } from "./rig.ts";

const [COLS, ROWS] = [20, 9];
const SSH = { COLORTERM: "truecolor", SSH_TTY: "/dev/pts/1" };

/** Frames of about 3 KB that show their tick. */
const shimmer = {
  mode: "half",
  draw(g, screen) {
    for (let cell = COLS; cell < COLS * ROWS; cell++) {
      screen.rect(cell % COLS, Math.floor(cell / COLS) * 2, 1, 2, ((cell * cell * 37 + g.tick * 53) % 256) * 0x010101);
    }
    screen.text(0, 0, `${g.tick}`);
  },
};

/** A session behind a buffer that drains at `rate` bytes a millisecond, with `delay` each way. */
class Link {
  now = 0;
  readonly screen;
  readonly session;
  #unwritten = [];
  #waitingSince = 0;
  #buffer = [];
  #inTransit = [];

  constructor({ rate, buffer = 16_000, delay = 0, profile = "xterm", env = { COLORTERM: "truecolor" } }) {
    Object.assign(this, { rate, capacity: buffer, delay });
    this.screen = new VirtualTerminal({ cols: COLS, rows: ROWS, profile });
    this.session = new Session(shimmer, { cols: COLS, rows: ROWS, now: 0, seed: 1, services: services(), env });
    this.#buffer = [...this.session.enter()];
  }

  /** Lets time pass. Gives the age of the oldest picture that was on screen, and the frames seen a second. */
  run(ms) {
    const seen = new Set();
    let oldest = 0;
    for (const end = this.now + ms; this.now < end; ) {
      this.#pass(4);
      const tick = Number.parseInt(this.screen.line(0), 10) || 0;
      seen.add(tick);
      oldest = Math.max(oldest, this.now - (tick * 1000) / 60);
    }
    return { oldest, perSecond: (seen.size * 1000) / ms };
  }

  #pass(ms) {
    this.now += ms;
    const { session, now } = this;
    const wasWaiting = this.#unwritten.length > 0;
    if (!wasWaiting) this.#waitingSince = now;
    const bytes = session.advance(now, !wasWaiting);
    if (!wasWaiting) this.#unwritten = [...bytes];
    this.#buffer.push(...this.#unwritten.splice(0, this.capacity - this.#buffer.length));
    if (wasWaiting && this.#unwritten.length === 0) session.written(now, now - this.#waitingSince);

    const carried = Uint8Array.from(this.#buffer.splice(0, this.rate * ms));
    this.#later(() => {
      this.screen.write(carried);
      const replies = this.screen.takeReplies();
      if (replies.length > 0) this.#later(() => session.receive(replies, this.now));
    });
    while (this.#inTransit[0]?.at <= now) this.#inTransit.shift().arrive();
  }

  #later(arrive) {
    this.#inTransit.push({ at: this.now + this.delay, arrive });
  }
}

for (const [name, options, settleMs] of [
  ["a terminal that gives receipts", {}, 1500],
  ["a terminal that answers nothing", { profile: "silent" }, 1500],
  ["ssh, whose buffers hide the link", { buffer: 2e6, delay: 20, env: SSH }, 1000],
  ["hidden buffers that nothing announces", { buffer: 2e6 }, 3500],
]) {
  test(`at 50 KB/s the picture stays under 250 ms old on ${name}`, () => {
    const link = new Link({ rate: 50, ...options });
    link.run(settleMs);
    const { oldest, perSecond } = link.run(5000);
    assert.ok(oldest < 250 && perSecond > 10, `${oldest} ms old, ${perSecond} frames a second`);
    assert.equal(link.session.simulation.ticks, Math.floor((link.now * 60) / 1000));
  });
}

test("a fast link with a long round trip keeps every frame", () => {
  const link = new Link({ rate: 2000, buffer: 2e6, delay: 100, env: SSH });
  link.run(2000);
  assert.ok(link.run(2000).perSecond >= 59);
});

for (const profile of ["xterm", "silent"]) {
  test(`after a stall the full frame rate comes back at once on ${profile}`, () => {
    const link = new Link({ rate: 2000, profile });
    link.run(500);
    link.rate = 0;
    link.run(5000);
    link.rate = 2000;
    link.run(100);
    assert.ok(link.run(1000).perSecond >= 59);
  });

  test(`a link that speeds up gets its frames back on ${profile}`, () => {
    const link = new Link({ rate: 50, profile });
    link.run(2000);
    link.rate = 2000;
    link.run(profile === "silent" ? 15_000 : 300);
    assert.ok(link.run(1000).perSecond >= 59);
  });
}

test("a link that falls behind costs accuracy before frames, until the picture rests", () => {
  const draw = (g, screen) => {
    screen.clear(0x010101 * g.state.grey);
    screen.text(0, 0, `${g.state.label}`);
  };
  const rig = new Rig({ mode: "half", onDemand: true, state: () => ({ grey: 100, label: 0 }), draw });
  const show = (grey) => {
    Object.assign(rig.g.state, { grey, label: grey });
    rig.g.wake();
    rig.step();
    return [Number(rig.screen.line(0)), rig.screen.cell(20, 6).background & 255];
  };
  assert.deepEqual(show(101), [101, 101]);
  rig.session.written(rig.now, 12);
  assert.deepEqual(show(103), [103, 101]);
  rig.step();
  assert.deepEqual([rig.screen.cell(20, 6).background & 255, rig.session.wakeAt], [103, Infinity]);
  rig.now += 1000;
  assert.deepEqual(show(104), [104, 104]);
  assert.match(rig.session.summary, / 0 dropped/);
});

test("when the host cannot write, frames are dropped, the quit key works, and the next frame repairs all", () => {
  const rig = new Rig(recorder({ update: (g) => g.input.pressed("q") && g.quit() }));
  rig.writable = false;
  for (let tick = 0; tick < 100; tick++) {
    rig.g.host.setTitle(`title ${tick}`);
    assert.equal(rig.step(), "");
  }
  rig.writable = true;
  assert.ok(rig.advance().length < 100);
  assert.deepEqual([rig.screen.line(0), rig.screen.title], ["tick 100", "title 99"]);
  assert.match(rig.session.summary, / 99 dropped/);
  rig.writable = false;
  rig.type("q");
  rig.step();
  assert.ok(rig.session.ended);
});
