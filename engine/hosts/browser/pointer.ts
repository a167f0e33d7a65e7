import type { Modifier, MouseButton } from "../../core/input-event.ts";
import type { MouseStroke } from "../../vt/mouse-encoder.ts";

/** By their bits in `buttons`. Back and forward stay the browser's. */
const BUTTONS: readonly MouseButton[] = ["left", "right", "middle"];
/** How far a touchpad scrolls for one step of a wheel, in CSS pixels. */
const WHEEL_STEP = 50;

/** Where the pointer's doings go. */
export interface PointerTarget {
  /** Whether the game has asked for the mouse. If not, its menu and wheel stay the browser's. */
  isWanted(): boolean;
  cellAt(x: number, y: number): { col: number; row: number };
  send(stroke: MouseStroke): void;
}

/** Passes on the mouse, and a finger as its left button. */
export function listenToPointer(area: HTMLElement, target: PointerTarget, signal: AbortSignal): void {
  let held = 0;
  let scrolled = 0;
  const send = (event: MouseEvent, action: MouseStroke["action"], button: MouseButton): void => {
    const { shiftKey: shift, altKey: alt, ctrlKey: ctrl } = event;
    const mods = Object.entries({ shift, alt, ctrl }).flatMap(([name, isDown]) => (isDown ? [name as Modifier] : []));
    const { col, row } = target.cellAt(event.clientX, event.clientY);
    target.send({ action, button, mods, col: Math.max(0, col), row: Math.max(0, row) });
  };

  // A second button makes no event of its own, so each event's buttons are compared with the last one's.
  const track = (event: PointerEvent): void => {
    if (!event.isPrimary || !target.isWanted()) return;
    // A drag that leaves the game still ends with a release.
    if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
    const changed = held ^ event.buttons;
    held = event.buttons;
    if (changed === 0) send(event, "move", BUTTONS.find((_, bit) => held & (1 << bit)) ?? "none");
    for (const [bit, button] of BUTTONS.entries()) {
      if (changed & (1 << bit)) send(event, held & (1 << bit) ? "press" : "release", button);
    }
  };
  for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    area.addEventListener(name, track, { signal });
  }
  area.addEventListener("contextmenu", (event) => target.isWanted() && event.preventDefault(), { signal });

  const turn = (event: WheelEvent): void => {
    // With Ctrl, the wheel zooms the page.
    if (!target.isWanted() || event.ctrlKey) return;
    event.preventDefault();
    const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    const delta = isSideways ? event.deltaX : event.deltaY;
    scrolled += event.deltaMode === event.DOM_DELTA_PIXEL ? delta : delta * WHEEL_STEP;
    if (Math.abs(scrolled) < WHEEL_STEP) return;
    const [back, forth] = isSideways ? (["wheelLeft", "wheelRight"] as const) : (["wheelUp", "wheelDown"] as const);
    send(event, "wheel", scrolled < 0 ? back : forth);
    scrolled = 0;
  };
  area.addEventListener("wheel", turn, { signal, passive: false });
}
