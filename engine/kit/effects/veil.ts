/** The sheets of colour that fades and flashes lay over the pixels and text of a scene and of those beneath it. */
import { luma } from "../../cells/packed-cells.ts";
import type { TextStyle } from "../../cells/text-layer.ts";
import { type Color, mix, swapRedBlue, toRgb } from "../../core/color.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import type { Stage } from "../../game/stage.ts";
import { runningStage, stagesOf } from "./schedule.ts";

/** A sheet of colour. `amount` is from 0, clear, to 1. */
export interface Veil {
  color: Color;
  amount: number;
}

/** A fade this deep hides text, which would otherwise stay in view on a terminal with no colours. */
const HIDES_TEXT = 0.85;
/** On a background brighter than this, text with no colour of its own starts out black. */
const LIGHT_PAPER = 150;

const makeVeils = (): Record<"flash" | "fade", Veil> => ({
  flash: { color: 0, amount: 0 },
  fade: { color: 0, amount: 0 },
});

/** What the drawing of a frame has yet to pass under. */
class Overhead {
  veils: Veil[] = [];
  hidingText: Veil[] = [];
  #screen: Screen | undefined;

  /** A screen's text cannot be read back, so it is recoloured on its way in. */
  watch(screen: Screen): void {
    if (this.#screen === screen) return;
    this.#screen = screen;
    const text = screen.text.bind(screen);
    const fill = screen.fill.bind(screen);
    screen.text = (col, row, string, style) => {
      if (this.hidingText.length === 0) text(col, row, string, this.#veiled(style));
    };
    screen.fill = (col, row, width, height, character, style) => {
      if (this.hidingText.length === 0) fill(col, row, width, height, character, this.#veiled(style));
    };
  }

  lay(screen: Screen, veils: Veil[]): void {
    screen.reset();
    for (const { color, amount } of veils) screen.rect(0, 0, screen.width, screen.height, color, { alpha: amount });
    this.veils = this.veils.filter((veil) => !veils.includes(veil));
    this.hidingText = this.hidingText.filter((veil) => !veils.includes(veil));
  }

  #veiled(style: TextStyle | undefined): TextStyle | undefined {
    if (this.veils.length === 0) return style;
    const through = (start: Color): Color =>
      this.veils.reduce((seen, { color, amount }) => mix(seen, color, amount), start);
    const plainInk = luma(swapRedBlue(toRgb(style?.background ?? 0))) > LIGHT_PAPER ? "black" : "white";
    const background = style?.background === undefined ? undefined : through(style.background);
    return { ...style, color: through(style?.color ?? plainInk), background };
  }
}

const makeOverhead = (): Overhead => new Overhead();

function keptVeils<State>(stage: Stage<State>): ReturnType<typeof makeVeils> | undefined {
  return stage.locals.get(makeVeils) as ReturnType<typeof makeVeils> | undefined;
}

function showing<State>(stages: readonly Stage<State>[]): Veil[] {
  return stages.flatMap((stage) => Object.values(keptVeils(stage) ?? {})).filter(({ amount }) => amount > 0);
}

/** Runs first in a frame. The game's own veils are uppermost, although its own systems draw first. */
function raiseVeils<State>(g: Game<State>, screen: Screen): void {
  const stages = stagesOf(g);
  const overhead = g.shared(makeOverhead);
  overhead.veils = showing([...stages.slice(1), stages[0]]);
  overhead.hidingText = stages
    .flatMap((stage) => keptVeils(stage)?.fade ?? [])
    .filter(({ amount }) => amount >= HIDES_TEXT);
  if (overhead.veils.length > 0) overhead.watch(screen);
  for (const stage of stages.slice(1)) drawLast(stage);
}

/** Runs last in each stage. */
function layVeils<State>(g: Game<State>, screen: Screen): void {
  const overhead = g.shared(makeOverhead);
  if (overhead.veils.length === 0) return;
  const stages = stagesOf(g);
  const stage = runningStage(g);
  if (stage !== stages[0]) overhead.lay(screen, showing([stage]));
  if (stage === stages.at(-1)) overhead.lay(screen, showing([stages[0]]));
}

function drawLast<State>(stage: Stage<State>): void {
  if (!stage.draw.includes(layVeils)) stage.draw = [...stage.draw, layVeils];
}

/** The running scene's veils, which are drawn from now on. */
export function veils<State>(g: Game<State>): ReturnType<typeof makeVeils> {
  const [root] = stagesOf(g);
  if (root.draw[0] !== raiseVeils) root.draw = [raiseVeils, ...root.draw];
  drawLast(root);
  return g.local(makeVeils);
}
