import { ESCAPE_TIMEOUT_MS, InputDecoder } from "../../engine/input/decoder.ts";
import { EventQueue } from "../../engine/input/event-queue.ts";
import { InputState } from "../../engine/input/input-state.ts";
import { KeyHolds } from "../../engine/input/key-holds.ts";

export const utf8 = (text) => new TextEncoder().encode(text);

/** Decodes pieces of text, with the escape timeout after each. */
export function decode(...pieces) {
  const decoder = new InputDecoder();
  return pieces.flatMap((piece) => [
    ...decoder.feed(typeof piece === "string" ? utf8(piece) : Uint8Array.from(piece)),
    ...decoder.flush(),
  ]);
}

/** Events in a short form: "ctrl+a", "a:release", "wheel wheelUp 3,4", "paste abc". */
export function brief(events) {
  return events.map((event) => {
    if (event.type === "paste") return `paste ${event.text}`;
    if (event.type === "focus") return `focus ${event.focused}`;
    if (event.type === "mouse") return `${event.action} ${event.button} ${event.col},${event.row}`;
    return [...event.mods, event.key].join("+") + (event.action === "press" ? "" : `:${event.action}`);
  });
}

const BYTES = { ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D" };

/** What a legacy terminal sends, as [time, bytes], for strokes of [key, down at, up at]. Only the newest key repeats. */
export function legacyBytes(strokes, { delay, interval, jitter = () => 0 }) {
  const sent = strokes.flatMap(([key, down, up]) => {
    const end = Math.min(up, ...strokes.map(([, other]) => other).filter((other) => other > down));
    const times = [down];
    for (let at = down + delay; at < end; at += interval) times.push(at);
    return times.map((at) => [at, BYTES[key] ?? key]);
  });
  let last = 0;
  return sent
    .sort(([a], [b]) => a - b)
    .map(([at, bytes]) => {
      last = Math.max(last, at + jitter());
      return [last, bytes];
    });
}

/**
 * Runs [time, bytes] through the whole input path, ticking every 10 ms. For each watched name it gives the times of
 * its presses and the spans [from, to] for which it was down.
 */
export function watch(sent, names, { actions, exact = false, after = 3000 } = {}) {
  const decoder = new InputDecoder();
  const holds = Object.assign(new KeyHolds(actions), { exact });
  const queue = new EventQueue();
  const input = new InputState({ actions, mouse: true });
  const seen = Object.fromEntries(names.map((name) => [name, { presses: [], spans: [] }]));
  const push = (events) => {
    for (const event of events) queue.push(event);
  };
  let text = "";
  let next = 0;
  for (let now = 0; now <= sent.at(-1)[0] + after; now += 10) {
    for (; next < sent.length && sent[next][0] <= now; next++) {
      const [at, bytes] = sent[next];
      for (const event of decoder.feed(utf8(bytes))) push(holds.accept(event, at));
    }
    if (now >= sent[next - 1]?.[0] + ESCAPE_TIMEOUT_MS)
      for (const event of decoder.flush()) push(holds.accept(event, now));
    if (now >= holds.nextAt) push(holds.expire(now));
    input.beginTick(queue.take());
    text += input.text;
    for (const name of names) {
      const { presses, spans } = seen[name];
      const isOpen = spans.at(-1)?.[1] === Infinity;
      if (input.pressed(name)) presses.push(now);
      if (input.down(name) && !isOpen) spans.push([now, Infinity]);
      if (!input.down(name) && isOpen) spans.at(-1)[1] = now;
    }
  }
  return { ...seen, text };
}
