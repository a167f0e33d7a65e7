/** Runs a game on a real pseudo-terminal, with a virtual terminal at the other end. */
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { VirtualTerminal } from "../../engine/vt/terminal.ts";
import { root, runtimes } from "../../scripts/runtimes.ts";

export const GAME = join(import.meta.dirname, "game.ts");
/** Generous, because a loaded machine is not a fault. */
const PATIENCE_MS = 20_000;
const MODES = [1, 7, 25, 1000, 1002, 1003, 1004, 1006, 1016, 1049, 2004, 2026];
/** Only Bun can open a pseudo-terminal, so its run of the suite plays these games on all three runtimes. */
const skip = typeof Bun === "undefined" || process.platform === "win32";

/**
 * A stand-in for a login shell that, like dash, repairs nothing. After the game it shows the exit status and then
 * echoes each line that reaches it, as a prompt would.
 */
const SHELL = `trap : INT QUIT; printf 'old 1\\nold 2\\nold 3\\n\\033]2;shell\\007'; read -r _; "$@"; echo "status $?"
while read -r line; do echo "prompt got [$line]"; done`;

/** Defines a test that needs a pseudo-terminal. */
export function ptyTest(name, body) {
  test(name, { skip }, async () => {
    await using stack = new AsyncDisposableStack();
    await body((command, options) => stack.use(new Pty(command, options)));
  });
}

/** Defines a test that runs on each runtime at once. `start` plays game.ts, and waits for its first frame. */
export function onEachRuntime(name, body) {
  ptyTest(name, async (open) => {
    const results = await Promise.allSettled(
      Object.entries(runtimes).map(([runtime, { run }]) => {
        const start = (args = [], options = {}) => startGame(open, [...run, GAME, ...args], options);
        return body({ start, open, run, runtime }).catch((error) => {
          throw new Error(`On ${runtime}: ${error.message}`, { cause: error });
        });
      }),
    );
    for (const result of results) if (result.status === "rejected") throw result.reason;
  });
}

/** Runs a command under the stand-in shell, and waits until the screen shows `ready`. */
export async function startGame(open, command, { ready = "pid", ...options } = {}) {
  const pty = open(["/bin/sh", "-c", SHELL, "sh", ...command], options);
  await pty.until(() => pty.screen.title === "shell");
  pty.mark();
  pty.type("\n");
  if (ready) await pty.shows(ready);
  return pty;
}

export class Pty {
  /** All that the program has written, a character for each byte. */
  output = "";
  /** Whether the virtual terminal's answers reach the program. */
  answers = true;
  readonly folder = mkdtempSync(join(tmpdir(), "glyphcade-pty-"));
  readonly screen;
  readonly child;
  #before;

  constructor(command, { cols = 60, rows = 16, profile = "kitty", env = {}, replyDelayMs = 0, cwd = root } = {}) {
    this.screen = new VirtualTerminal({ cols, rows, profile });
    const data = (_, bytes) => {
      this.output += Buffer.from(bytes).toString("latin1");
      this.screen.write(bytes);
      const replies = this.screen.takeReplies();
      if (replies.length === 0 || !this.answers) return;
      if (replyDelayMs > 0) setTimeout(() => this.type(replies), replyDelayMs);
      else this.type(replies);
    };
    const { PATH, HOME } = process.env;
    const variables = { PATH, HOME, GLYPHCADE_SAVES: this.folder, FOLDER: this.folder, ...this.screen.env, ...env };
    this.child = Bun.spawn(command, { cwd, env: variables, terminal: { cols, rows, data } });
  }

  /** The process id that game.ts shows. */
  get pid() {
    return Number(this.number("pid"));
  }

  /** The kernel's settings for the terminal. */
  get termios() {
    const { inputFlags, outputFlags, controlFlags, localFlags } = this.child.terminal;
    return { inputFlags, outputFlags, controlFlags, localFlags };
  }

  /** The number that follows a word on the screen. */
  number(word) {
    return Number(new RegExp(`${word} (\\d+)`).exec(this.screen.text())?.[1]);
  }

  /** A file that the game wrote, or `""`. */
  file(name) {
    try {
      return readFileSync(join(this.folder, name), "utf8");
    } catch {
      return "";
    }
  }

  type(bytes) {
    if (!this.child.terminal.closed) this.child.terminal.write(bytes);
  }

  resize(cols, rows) {
    this.screen.resize(cols, rows);
    this.child.terminal.resize(cols, rows);
  }

  /** Stops the terminal reading the game's output, by flow control. Ctrl+Q starts it again. */
  async stall() {
    // Not synchronous: stty waits for a write in progress, which waits for this process to read.
    const script = 'stty ixon -ixany <"/dev/$(ps -o tty= -p "$1" | tr -d " ")"';
    assert.equal(await Bun.spawn(["/bin/sh", "-c", script, "sh", String(this.child.pid)]).exited, 0);
    this.type("\x13");
  }

  async until(condition, what = condition.toString()) {
    for (const end = performance.now() + PATIENCE_MS; !condition(); await sleep(5)) {
      assert.ok(performance.now() < end, `Gave up waiting for ${what}. The screen:\n${this.screen.text()}`);
    }
  }

  shows(text) {
    return this.until(() => this.screen.text().includes(text), JSON.stringify(text));
  }

  /** Waits until the game has read the replies to its opening queries, which a sudden death would leave unread. */
  async settled() {
    await this.until(() => this.screen.modes.mouseEncoding === "pixels" && this.number("tick") >= 0);
    const tick = this.number("tick");
    await this.until(() => this.number("tick") > tick + 8);
  }

  /** Notes the state that `restored` expects. */
  mark() {
    this.#before = this.#state();
  }

  /** Waits until the terminal is as it was at the mark. */
  async restored() {
    const isSame = () => JSON.stringify(this.#state()) === JSON.stringify(this.#before);
    await this.until(isSame).catch(() => assert.deepEqual(this.#state(), this.#before));
  }

  /** Checks that the game has ended, left the terminal as it was and left no input. Gives what it printed. */
  async ended() {
    await this.until(() => !this.screen.isAlternate && this.output.includes("status "), "the game to end");
    await this.restored();
    this.type("end\n");
    await this.shows("prompt got");
    const { screen } = this;
    const rows = Array.from(
      { length: screen.scrollbackLength + screen.rows },
      (_, row) => row - screen.scrollbackLength,
    );
    const lines = rows.map((row) => screen.line(row)).filter(Boolean);
    assert.deepEqual(lines.slice(0, 3), ["old 1", "old 2", "old 3"]);
    assert.deepEqual(lines.slice(-2), ["end", "prompt got [end]"]);
    const status = Number(/status (\d+)/.exec(this.output)[1]);
    return { status, printed: lines.slice(3, -2).filter((line) => !line.startsWith("status ")) };
  }

  async [Symbol.asyncDispose]() {
    try {
      process.kill(-this.child.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
    await this.child.exited;
    this.child.terminal.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  #state() {
    const { screen } = this;
    const modes = MODES.filter((mode) => screen.hasMode(mode));
    return { ...this.termios, modes, input: screen.modes, title: screen.title };
  }
}
