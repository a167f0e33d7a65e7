import type { Terminal } from "@xterm/headless";
import { messageOf } from "../../assets/asset-file.ts";
import type { GameDefinition } from "../../game/definition.ts";
import { parseReplay, type Replay } from "../../game/replay/format.ts";
import { Playback } from "../../game/replay/playback.ts";
import type { LogLine } from "../../session/log.ts";
import type { Overrides } from "../../session/options.ts";
import { Session } from "../../session/session.ts";
import { encodeKey } from "../../vt/key-encoder.ts";
import { encodeMouse, type MouseStroke } from "../../vt/mouse-encoder.ts";
import { encodeFocus, encodePaste } from "../../vt/window-encoder.ts";
import { BROWSER_CAPABILITIES } from "./capabilities.ts";
import { Emulator } from "./emulator.ts";
import { gridFor } from "./grid.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { HeldKeys } from "./keys.ts";
import { Loop } from "./loop.ts";
import { Monitor } from "./monitor.ts";
import { addParts, type Parts, showNotice } from "./parts.ts";
import { listenToPointer } from "./pointer.ts";
import { WebSpeaker } from "./speaker.ts";
import { localSaves } from "./storage.ts";
import { addTouchControls } from "./touch.ts";
import { touchLayout } from "./touch-layout.ts";

/** How to run a game in a page. */
export interface AttachOptions extends Pick<Overrides, "mode" | "colors"> {
  /** The seed of `g.random`. Default: a new one each run. */
  seed?: number;
  /** The text of a recording to play, in place of the keyboard. */
  replay?: string;
  /** Gets each title that the game sets. */
  onTitle?(title: string): void;
}

/** A game that fills an element: a session, joined to xterm.js and to the browser's input, clock, sound and storage. */
export class Attachment<State = unknown> {
  readonly #game: GameDefinition<State>;
  readonly #options: AttachOptions;
  readonly #replay: Replay | undefined;
  readonly #parts: Parts;
  readonly #emulator: Emulator;
  readonly #monitor: Monitor;
  readonly #detaching = new AbortController();
  readonly #speaker = new WebSpeaker();
  readonly #loop = new Loop((now, canDraw) => this.#advance(now, canDraw));
  readonly #held = new HeldKeys((event) => this.#receive(encodeKey(event, this.#emulator.modes)));
  #session: Session<State> | undefined;
  #isRunning = false;
  #now = 0;
  #lastLogged: LogLine | undefined;

  constructor(parent: HTMLElement, game: GameDefinition<State>, options: AttachOptions = {}) {
    this.#game = game;
    this.#options = options;
    this.#replay = options.replay === undefined ? undefined : parseReplay(options.replay, "the replay");
    const layout = touchLayout(game.actions);
    this.#parts = addParts(parent, game.name ?? "Game");
    this.#emulator = new Emulator({
      reply: (bytes) => this.#receive(bytes),
      title: (title) => options.onTitle?.(title),
      copy: (text) => void navigator.clipboard?.writeText(text).catch(() => {}),
    });
    const { host, stage, box } = this.#parts;
    this.#monitor = new Monitor(this.terminal, stage, (name) => host.setAttribute("data-renderer", name));
    addTouchControls(this.#parts, layout, this.#held, this.#detaching.signal);
    this.#listenToInput();
    this.#listenToWindow();
    box.focus({ preventScroll: true });
    this.#start();
  }

  /** What paints the game now. */
  get renderer(): "webgl" | "canvas" {
    return this.#monitor.renderer;
  }

  /** The xterm.js terminal that holds the cells. */
  get terminal(): Terminal {
    return this.#emulator.terminal;
  }

  /** The latest run, unless it could not start. */
  get session(): Session<State> | undefined {
    return this.#session;
  }

  /** Stops the game, shows an error and offers a restart. */
  fail(error: unknown): void {
    console.error(error);
    this.#end(`The game stopped with an error.\n\n${messageOf(error)}`, "Restart");
  }

  /** Ends the game, and frees its elements, listeners, timers, graphics and sound. */
  detach(): void {
    if (this.#detaching.signal.aborted) return;
    this.#stop();
    this.#detaching.abort();
    this.#monitor.dispose();
    this.terminal.dispose();
    this.#parts.host.remove();
  }

  #start(): void {
    const { mode, colors, seed = Math.floor(Math.random() * 2 ** 32) } = this.#options;
    let hasWarned = false;
    const warn = (): void => {
      // The session may still be in the making.
      if (!hasWarned) queueMicrotask(() => this.#session?.notify("This browser will not keep your saves"));
      hasWarned = true;
    };
    this.#isRunning = true;
    this.#session = undefined;
    this.#guarded(() => {
      this.terminal.reset();
      this.#fit();
      this.#session = new Session(this.#game, {
        cols: this.terminal.cols,
        rows: this.terminal.rows,
        now: this.#time(),
        seed,
        mode,
        colors,
        capabilities: BROWSER_CAPABILITIES,
        services: { storage: localSaves(this.#game.name ?? "", () => localStorage, warn), speaker: this.#speaker },
        tape: this.#replay && new Playback(this.#replay),
        keys: { screenshot: false },
        adaptive: false,
        stopwatch: () => performance.now(),
      });
      this.#show(this.#session.enter());
      this.#followVisibility();
    });
  }

  #stop(): void {
    this.#held.releaseAll();
    this.#isRunning = false;
    this.#loop.stop();
    this.#speaker.close();
  }

  #end(message: string, choice: string): void {
    if (!this.#isRunning) return;
    this.#stop();
    showNotice(this.#parts, message, choice, () => {
      this.#parts.box.focus({ preventScroll: true });
      this.#start();
    });
  }

  #listenToInput(): void {
    const { root, stage, box } = this.#parts;
    const { signal } = this.#detaching;
    const emulator = this.#emulator;
    listenToKeyboard(box, this.#held, (text) => this.#receive(encodePaste(text, emulator.modes)), signal);
    const mouse = {
      isWanted: () => emulator.modes.mouseTracking !== "off",
      cellAt: (x: number, y: number) => this.#monitor.cellAt(x, y),
      send: (stroke: MouseStroke) => this.#receive(encodeMouse(stroke, emulator.modes)),
    };
    listenToPointer(stage, mouse, signal);
    box.addEventListener("focus", () => this.#setFocus(true), { signal });
    box.addEventListener("blur", () => this.#setFocus(false), { signal });
    const keepFocus = (event: Event): void => {
      if (!this.#isRunning) return;
      event.preventDefault();
      box.focus({ preventScroll: true });
    };
    root.addEventListener("mousedown", keepFocus, { signal });
    for (const gesture of ["keydown", "pointerup"]) {
      root.addEventListener(gesture, () => this.#speaker.allow(), { signal });
    }
  }

  #listenToWindow(): void {
    const { signal } = this.#detaching;
    const observer = new ResizeObserver(() => this.#fit());
    observer.observe(this.#parts.stage);
    signal.addEventListener("abort", () => observer.disconnect());
    // A window that moves to another monitor changes its pixel ratio and not its size.
    const watchRatio = (): void => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
        signal,
        once: true,
      });
      this.#fit();
    };
    watchRatio();
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.#parts.stage;
    const displays = this.#replay && [this.#replay.display, ...this.#replay.displays.values()];
    const largest = (side: "cols" | "rows") =>
      displays?.reduce((most, display) => Math.max(most, display[side]), 1) ?? 1;
    const room = { width, height, pixelRatio: devicePixelRatio };
    const grid = gridFor(this.#game, room, displays && [largest("cols"), largest("rows")]);
    if (!this.#monitor.resize(grid, devicePixelRatio)) return;
    this.#session?.resize(grid.cols, grid.rows, this.#time());
    this.#schedule();
  }

  #followVisibility(): void {
    this.#speaker.setPaused(document.hidden);
    if (!this.#session) return;
    this.#session.paused = document.hidden;
    if (!document.hidden) {
      this.#schedule();
      return;
    }
    this.#held.releaseAll();
    // The session has to see the pause, or it would make up some of the time.
    this.#advance(performance.now(), false);
    this.#loop.stop();
  }

  #setFocus(isFocused: boolean): void {
    if (!isFocused) this.#held.releaseAll();
    this.#receive(encodeFocus(isFocused, this.#emulator.modes));
  }

  #receive(bytes: Uint8Array): void {
    if (!this.#isRunning || bytes.length === 0) return;
    this.#guarded(() => this.#session?.receive(bytes, this.#time(this.#now)));
    this.#schedule();
  }

  #advance(now: number, canDraw: boolean): void {
    const session = this.#session;
    if (!session || !this.#isRunning) return;
    this.#guarded(() => this.#show(session.advance(this.#time(now), canDraw)));
    this.#echo(session.log.lines);
    if (session.ended) this.#end("The game has ended.", "Play again");
    this.#schedule();
  }

  /** Copies the engine's new messages to the console, where an author looks for them. */
  #echo(lines: readonly LogLine[]): void {
    const next = this.#lastLogged ? lines.lastIndexOf(this.#lastLogged) + 1 : 0;
    for (const { text } of lines.slice(next)) console.warn(text);
    this.#lastLogged = lines.at(-1);
  }

  #show(bytes: Uint8Array): void {
    if (bytes.length > 0) this.#emulator.write(bytes, () => this.#monitor.paint());
  }

  #schedule(): void {
    if (!this.#session || !this.#isRunning || document.hidden) return;
    this.#loop.wakeAt(this.#session.ended ? 0 : this.#session.wakeAt);
  }

  /** A frame's time is its start, which can be before an event's. The session's clock never goes back. */
  #time(now = performance.now()): number {
    this.#now = Math.max(this.#now, now);
    return this.#now;
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }
}
