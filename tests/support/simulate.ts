import { BASIC_CAPABILITIES } from "../../engine/core/capabilities.ts";
import { memoryStorage } from "../../engine/core/services.ts";
import { Simulation } from "../../engine/game/simulation.ts";

/** A display with a pixel for each half cell. */
export function displayOf(cols, rows) {
  const picture = { x: 0, y: 0, width: cols, height: rows };
  const modes = { mode: "half", requestedMode: "half", capabilities: BASIC_CAPABILITIES };
  return { cols, rows, width: cols, height: rows * 2, picture, ...modes };
}

/** Starts a game with no session or terminal. */
export function simulate(definition, { seed = 1, display = displayOf(20, 10), storage = memoryStorage(), tape } = {}) {
  const services = { storage, speaker: { play() {} }, log() {} };
  return new Simulation(definition, { seed, display, services, terminal: {}, tape });
}

/** Runs ticks with no input. */
export function idle(simulation, ticks = 1) {
  for (let tick = 0; tick < ticks; tick++) simulation.tick([]);
}

/** A key event. */
export function key(name, action = "press") {
  return { type: "key", key: name, action, mods: [] };
}
