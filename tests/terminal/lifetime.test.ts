import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { runtimes } from "../../scripts/runtimes.ts";
import { GAME, onEachRuntime, ptyTest, startGame } from "./pty.ts";

const KITTY_CTRL_C = "\x1b[99;5u";
const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

for (const [name, keys, status, profile] of [
  ["quitting", "q", 0, "kitty"],
  ["quitting on a silent terminal", "q", 0, "silent"],
  ["process.exit", "x", 3, "kitty"],
  ["legacy Ctrl+C", "\x03", 130, "xterm"],
  ["Kitty Ctrl+C", KITTY_CTRL_C, 130, "kitty"],
]) {
  onEachRuntime(`${name} restores the terminal`, async ({ start }) => {
    const pty = await start([], { profile });
    await pty.until(() => pty.screen.title === "the game");
    assert.ok(pty.screen.isAlternate && !pty.screen.cursor.visible);
    pty.type(keys);
    assert.deepEqual(await pty.ended(), { status, printed: [] });
  });
}

for (const [key, where] of Object.entries({ u: "update", t: "timer", p: "promise" })) {
  onEachRuntime(`an error in ${where} is readable afterwards`, async ({ start }) => {
    const pty = await start([], { cols: 200 });
    pty.type(key);
    const { status, printed } = await pty.ended();
    assert.equal(status, 1);
    assert.match(printed.join("\n"), new RegExp(`rror: boom in ${where}\\n[^]*game\\.ts:\\d+`));
  });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
  onEachRuntime(`${signal} restores the terminal and still kills`, async ({ open, run }) => {
    const pty = open(["/bin/sh", "-c", 'ulimit -c 0; read -r _; exec "$@"', "sh", ...run, GAME]);
    pty.mark();
    pty.type("\n");
    await pty.shows("pid");
    pty.child.kill(signal);
    await pty.until(() => pty.child.signalCode !== null || pty.child.exitCode !== null);
    assert.equal(pty.child.signalCode, signal);
    await pty.restored();
  });
}

onEachRuntime("a program's own signal handler runs once and keeps the process", async ({ start }) => {
  const pty = await start(["own-handler"]);
  process.kill(pty.pid, "SIGTERM");
  await pty.shows("status");
  assert.deepEqual(await pty.ended(), { status: 0, printed: ["handled"] });
});

for (const [name, keys] of Object.entries({ "a running game": "", "a stuck game": "l" })) {
  onEachRuntime(`closing the terminal ends ${name}`, async ({ open, run }) => {
    const pty = open([...run, GAME]);
    await pty.shows("pid");
    pty.type(keys);
    await sleep(100);
    pty.child.terminal.close();
    await pty.until(() => pty.child.signalCode !== null || pty.child.exitCode !== null);
    assert.notEqual(pty.child.exitCode, 0);
  });
}

onEachRuntime("SIGKILL restores the terminal", async ({ start }) => {
  const pty = await start();
  await pty.settled();
  process.kill(pty.pid, "SIGKILL");
  assert.equal((await pty.ended()).status, 137);
});

onEachRuntime("an abort restores the terminal", async ({ open, run }) => {
  const pty = await startGame(open, ["/bin/sh", "-c", 'ulimit -c 0; exec "$@"', "sh", ...run, GAME]);
  await pty.settled();
  pty.type("a");
  assert.equal((await pty.ended()).status, 134);
});

ptyTest("running out of memory restores the terminal", async (open) => {
  const node = [...runtimes.node.run, "--max-old-space-size=48", GAME];
  const pty = await startGame(open, ["/bin/sh", "-c", 'ulimit -c 0; exec "$@"', "sh", ...node]);
  await pty.settled();
  pty.type("m");
  assert.equal((await pty.ended()).status, 134);
});

for (const [args, keys, ctrlC] of [
  [[], "l", KITTY_CTRL_C],
  [["hang-at-once"], "", "\x03"],
]) {
  onEachRuntime(`Ctrl+C ends an endless loop ${keys ? "in play" : "in the first tick"}`, async ({ start }) => {
    const pty = await start(args);
    const { pid } = pty;
    pty.type(keys);
    await sleep(300);
    pty.type(ctrlC);
    assert.equal((await pty.ended()).status, 137);
    assert.ok(!isAlive(pid));
  });
}

onEachRuntime("keys typed during a long tick are not lost", async ({ start }) => {
  const pty = await start();
  pty.type("s");
  await sleep(900);
  pty.type("123");
  await pty.shows("typed [s123]");
});

for (const how of ["quit-at-once", "exit-at-once"]) {
  onEachRuntime(`late replies do not reach the prompt after ${how}`, async ({ start }) => {
    const pty = await start([how], { ready: "", replyDelayMs: 50 });
    await pty.shows("status");
    await sleep(100);
    assert.deepEqual(await pty.ended(), { status: 0, printed: [] });
  });
}

onEachRuntime("a mouse that moves during the exit leaves nothing behind", async ({ start }) => {
  const pty = await start();
  const moving = setInterval(() => pty.screen.modes.mouseTracking !== "off" && pty.type("\x1b[<35;10;10M"), 1);
  pty.type("q");
  const ending = await pty.ended().finally(() => clearInterval(moving));
  assert.deepEqual(ending, { status: 0, printed: [] });
});

onEachRuntime("a run is refused during another, and works after a failed or a finished one", async ({ start }) => {
  const pty = await start(["failed-start", "twice", "report"], { cols: 100 });
  pty.type("r");
  await pty.shows("typed [r]");
  pty.type("q");
  await pty.shows(" shape ");
  pty.type("1");
  await pty.shows("typed [1]");
  pty.type("q");
  const refusal = "Cannot run a game: another is running on this terminal. Await its run first";
  assert.deepEqual(await pty.ended(), { status: 0, printed: ["boom in start", refusal, "run resolved"] });
});

ptyTest("Deno with no permissions plays, asks for none and restores", async (open) => {
  const [deno] = runtimes.deno.run;
  for (const [keys, status] of Object.entries({ q: 0, x: 3, [KITTY_CTRL_C]: 130 })) {
    const pty = await startGame(open, [deno, "run", "-q", GAME]);
    await pty.settled();
    pty.type(keys);
    assert.deepEqual(await pty.ended(), { status, printed: [] });
  }
});
