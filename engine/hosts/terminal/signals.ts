import { builtin, isAllowed, isPosix, sleep } from "./runtime.ts";

/** The signals that end a process unless it handles them, with their numbers. */
const FATAL_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGTERM: 15 } as const;

/** A signal that ends a process. */
export type FatalSignal = keyof typeof FATAL_SIGNALS;

/** The fatal signals that can be handled on this system. */
export function fatalSignals(): FatalSignal[] {
  return isPosix() ? (Object.keys(FATAL_SIGNALS) as FatalSignal[]) : ["SIGHUP", "SIGINT"];
}

/** Sends a signal to this process, so that its parent sees how it ended. Returns only if the program handles it. */
export async function raise(signal: FatalSignal): Promise<void> {
  if (isPosix() && isAllowed("run")) {
    const isHandled = process.listenerCount(signal) > 0;
    process.kill(process.pid, signal);
    // Signals arrive through the event loop. One that was inherited as ignored never does.
    await sleep(isHandled ? 20 : 500);
    if (isHandled) return;
  } else if (process.emit(signal, signal)) return;
  process.exit(128 + FATAL_SIGNALS[signal]);
}

/** Whether `stopUntilContinued` can work. */
export function canSuspend(): boolean {
  return isPosix() && isAllowed("run");
}

/** Stops the whole job. Stopping this process alone would leave `npm run` waiting, with the shell behind it. */
export async function stopUntilContinued(): Promise<void> {
  const waker = hasShellToContinue() ? undefined : continueOnEnter();
  process.kill(0, "SIGSTOP");
  // The stop reaches each thread in its own time.
  await sleep(20);
  waker?.kill("SIGKILL");
}

/** A job that leads its session, as under `ssh -t HOST GAME` or `xterm -e GAME`, has no shell to type `fg` at. */
function hasShellToContinue(): boolean {
  if (process.platform !== "linux") return true;
  try {
    const status = builtin("node:fs").readFileSync("/proc/self/stat", "utf8");
    const [, , group, session] = status.slice(status.lastIndexOf(")") + 2).split(" ");
    return group !== session;
  } catch {
    return true;
  }
}

function continueOnEnter(): { kill(signal: NodeJS.Signals): void } {
  // It waits until the game has stopped, or an early Enter would continue it too soon.
  const script = `until stat=$(cat /proc/$PPID/stat) || exit; set -- \${stat##*)}; [ "$1" = T ]; do sleep 0.02; done
echo "Suspended. Press Enter to go on."; read -r _ <&1; kill -CONT -"$3"`;
  return builtin("node:child_process").spawn("/bin/sh", ["-c", script], {
    stdio: ["ignore", "inherit", "ignore"],
    detached: true,
  });
}
