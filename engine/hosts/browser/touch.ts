import { type HeldKeys, plainPress } from "./keys.ts";
import { element, type Parts } from "./parts.ts";
import { padKeys, type TouchLayout } from "./touch-layout.ts";

/** A held control repeats as a key does, for menus and for games that go by turns. */
const REPEAT_DELAY_MS = 350;
const REPEAT_MS = 90;

/** Adds the touch controls, which show on a phone, or anywhere once the screen is touched. */
export function addTouchControls(parts: Parts, layout: TouchLayout, held: HeldKeys, signal: AbortSignal): void {
  const { root, pad, buttons, box } = parts;
  const reveal = (): void => root.classList.add("touched");
  if (matchMedia("(pointer: coarse)").matches) reveal();
  // Not before the finger lifts, since the game moves to make room.
  root.addEventListener("pointerup", (event) => event.pointerType === "touch" && reveal(), { signal });

  const control = (area: HTMLElement, keysAt: (x: number, y: number) => string[]): void => {
    let down: string[] = [];
    let timer = 0;
    const press = (key: string): void => held.press(`touch ${key}`, plainPress(key));
    const repeat = (): void => {
      down.forEach(press);
      timer = window.setTimeout(repeat, REPEAT_MS);
    };
    const hold = (keys: string[]): void => {
      if (keys.join() === down.join()) return;
      for (const key of down) if (!keys.includes(key)) held.release(`touch ${key}`);
      for (const key of keys) if (!down.includes(key)) press(key);
      down = keys;
      area.classList.toggle("held", keys.length > 0);
      clearTimeout(timer);
      if (keys.length > 0) timer = window.setTimeout(repeat, REPEAT_DELAY_MS);
    };
    const follow = (event: PointerEvent): void => {
      if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
      if (!area.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = area.getBoundingClientRect();
      hold(keysAt((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / height - 1));
    };
    area.addEventListener("pointerdown", follow, { signal });
    area.addEventListener("pointermove", follow, { signal });
    area.addEventListener("lostpointercapture", () => hold([]), { signal });
    area.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    signal.addEventListener("abort", () => clearTimeout(timer));
  };

  control(pad, (x, y) => padKeys(layout, x, y));
  for (const { label, key } of layout.buttons) control(buttons.appendChild(element("button", "", label)), () => [key]);

  // The phone's own keyboard reaches every other key. It opens only as a box gains the focus.
  const toggleKeyboard = (): void => {
    box.inputMode = box.inputMode === "none" ? "text" : "none";
    box.blur();
    box.focus({ preventScroll: true });
  };
  buttons.appendChild(element("button", "", "abc")).addEventListener("click", toggleKeyboard, { signal });
}
