import type { Storage } from "../../core/services.ts";
import type { Display } from "../display.ts";
import type { Opening, Step, Tape } from "../tape.ts";
import { checkOf, REPLAY_FORMAT, REPLAY_VERSION, TICKS_A_LINE } from "./checks.ts";

/** Writes a run as lines of JSON. Input is written before its tick runs, so the tick that crashes is on record. */
export class Recorder implements Tape {
  readonly #writeLine: (line: string) => void;
  #display: Display | undefined;
  #tick = 0;
  #checks = "";

  /** `writeLine` gets each line without its line break. */
  constructor(writeLine: (line: string) => void) {
    this.#writeLine = writeLine;
  }

  open(opening: Opening): Opening {
    this.#display = opening.display;
    this.#write({ format: REPLAY_FORMAT, version: REPLAY_VERSION, ...opening });
    return opening;
  }

  /** Notes each save as the run first finds it. All that happens to it afterwards, a replay repeats. */
  storage(real: Storage): Storage {
    const seen = new Set<string>();
    return {
      read: (name) => {
        const text = real.read(name);
        if (!seen.has(name) && text !== undefined) this.#write({ save: name, text });
        seen.add(name);
        return text;
      },
      write: (name, text) => {
        real.write(name, text);
        seen.add(name);
      },
      setAside: (name) => real.setAside(name),
    };
  }

  beforeTick(tick: number, step: Step): Step {
    this.#tick = tick;
    if (step.display !== this.#display) this.#write({ tick, display: step.display });
    this.#display = step.display;
    if (step.events.length > 0) this.#write({ tick, events: step.events });
    return step;
  }

  afterTick(tick: number, fingerprint: number): void {
    this.#checks += checkOf(fingerprint);
    if (tick % TICKS_A_LINE === 0) this.#writeChecks();
  }

  /** Makes the lines so far a whole replay. Recording may go on. */
  flush(): void {
    if (!this.#display) return;
    this.#writeChecks();
    this.#write({ end: this.#tick });
  }

  #writeChecks(): void {
    if (this.#checks !== "") this.#write({ checks: this.#checks });
    this.#checks = "";
  }

  #write(entry: object): void {
    this.#writeLine(JSON.stringify(entry));
  }
}
