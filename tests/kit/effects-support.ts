import { idle, simulate } from "../support/simulate.ts";

/** A running game, with ways to pass time and to look at it. */
export function begin(definition = {}) {
  const simulation = simulate(definition);
  return {
    simulation,
    g: simulation.game,
    step: (ticks = 1) => idle(simulation, ticks),
    /** The colour of a pixel, as `0xrrggbb`. */
    pixel(x, y) {
      const { width, data } = simulation.draw().frame;
      return new DataView(data.buffer).getUint32(4 * (y * width + x)) >>> 8;
    },
    /** Each pixel that is not black, as `"x,y"`. */
    marks() {
      const { width, data } = simulation.draw().frame;
      const words = [...new Int32Array(data.buffer).entries()];
      return words.filter(([, word]) => word & 0xffffff).map(([at]) => `${at % width},${Math.floor(at / width)}`);
    },
    /** A cell of the text layer, if it has text. */
    cell(col, row) {
      const { grid } = simulation.draw().text;
      const at = row * grid.cols + col;
      if (grid.glyphs[at] === 0) return undefined;
      return { text: grid.textAt(at), color: grid.foregrounds[at], background: grid.backgrounds[at] };
    },
  };
}
