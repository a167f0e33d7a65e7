import type { TextLayer } from "../../cells/text-layer.ts";
import type { KeyEvent } from "../../core/input-event.ts";
import { Simulation } from "../../game/simulation.ts";
import { fileStorage } from "../../hosts/file-storage.ts";
import type { Session } from "../../session/session.ts";
import { carryOver } from "./carry-over.ts";
import { missingSystem } from "./hints.ts";
import { Inspector } from "./inspector.ts";
import type { Version } from "./loader.ts";
import { describeProblem, drawProblem } from "./problem.ts";

/** The tools of `glyphcade dev` around one session: swapping code, showing errors, pausing and inspecting. */
export class Workbench {
  /** The error that has stopped the game, as lines to show. */
  problem: string[] | undefined;
  readonly #session: Session;
  readonly #inspector = new Inspector();
  /** The code that the session runs, and the latest that loaded, which differ if that one could not start. */
  #running: Version | undefined;
  #latest: Version | undefined;
  #isPaused = false;

  constructor(session: Session) {
    this.#session = session;
    session.hooks = {
      key: (event) => this.#takesKey(event),
      overlay: (text) => this.#draw(text),
      error: (error) => this.problem ?? this.fail(describeProblem(error)),
    };
  }

  /** Runs new code, with the state and entities that still fit it. */
  install(version: Version): void {
    const [running, session] = [this.#running, this.#session];
    this.#latest = version;
    this.#attempt(() => {
      const { obstacle, sceneChange } = running ? carryOver(session.simulation, running, version) : {};
      if (!running || obstacle) this.#restart(version);
      else {
        session.replaceGame(version.definition, ({ display }) => {
          session.simulation.setDisplay(display);
          return session.simulation;
        });
      }
      this.#running = version;
      const hint = missingSystem(version.sources);
      if (hint) session.toast(hint);
      else if (!running) session.toast("F2 pauses, F3 steps, F4 inspects, F5 restarts");
      else if (obstacle) session.toast(`Restarted: ${obstacle}`);
      else session.toast(sceneChange ? `Restarted the scene: ${sceneChange}` : "Reloaded");
    });
  }

  /** Stops the game under a problem, until the next `install` or restart. */
  fail(problem: string[]): void {
    this.problem = problem;
    this.#session.paused = true;
    this.#session.redraw();
  }

  #restart(version: Version): void {
    const { definition } = version;
    const storage = fileStorage(definition.name ?? "");
    this.#session.replaceGame(
      definition,
      (made) => new Simulation(definition, { ...made, services: { ...made.services, storage } }),
    );
    this.#running = version;
  }

  #attempt(change: () => void): void {
    try {
      change();
      this.problem = undefined;
      this.#session.paused = this.#isPaused;
      if (this.#running) this.#inspector.learnNames(this.#running.bindings);
    } catch (error) {
      this.fail(describeProblem(error));
    }
  }

  #takesKey({ key, action }: KeyEvent): boolean {
    const [inspector, latest] = [this.#inspector, this.#latest];
    const isStopped = this.#session.paused;
    const tools: Record<string, (() => void) | false> = {
      F2: () => this.#setPaused(!this.#isPaused),
      F3: () => (this.#isPaused && !this.problem ? this.#session.step() : this.#setPaused(true)),
      F4: () => (inspector.isOpen = !inspector.isOpen),
      F5: () => latest && this.#attempt(() => this.#restart(latest)),
      PageUp: inspector.isOpen && (() => inspector.move(-1)),
      PageDown: inspector.isOpen && (() => inspector.move(1)),
      // A game that is not ticking cannot see its own quit key.
      q: isStopped && (() => this.#session.simulation.game.quit()),
    };
    const tool = Object.hasOwn(tools, key) && tools[key];
    const repeats = key === "F3" || key.startsWith("Page");
    if (tool && (action === "press" || (action === "repeat" && repeats))) tool();
    return Boolean(tool);
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#session.paused = isPaused || this.problem !== undefined;
  }

  #draw(text: TextLayer): void {
    const { simulation } = this.#session;
    if (this.#inspector.isOpen) this.#inspector.draw(text, simulation);
    if (this.problem) drawProblem(text, this.problem);
    else if (this.#isPaused) {
      text.write(0, text.rows - 1, ` Paused at tick ${simulation.ticks}: F2 goes on, F3 steps `, { inverse: true });
    }
  }
}
