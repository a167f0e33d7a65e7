import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root, runtimes } from "../../scripts/runtimes.ts";
import { GAME, onEachRuntime, ptyTest, startGame } from "./pty.ts";

onEachRuntime("with no terminal there is one plain line and a failure", async ({ run }) => {
  const { status, stdout, stderr } = spawnSync(run[0], [...run.slice(1), GAME], { cwd: root, encoding: "utf8" });
  const line = "Cannot run the game: stdin is not a terminal. Start it in a terminal window.\n";
  assert.deepEqual({ status, stdout, stderr }, { status: 1, stdout: "", stderr: line });
});

ptyTest("a dumb terminal and a bad variable are refused before anything is changed", async (open) => {
  for (const [env, message] of [
    [{ TERM: "dumb" }, /TERM is dumb/],
    [{ GLYPHCADE_MODE: "hd" }, /Cannot use GLYPHCADE_MODE: found "hd", expected one of "auto", "ascii"/],
    [{ GLYPHCADE_REPLAY: "/missing" }, /Cannot read the replay \/missing/],
  ]) {
    const pty = await startGame(open, [...runtimes.bun.run, GAME], { env, ready: "status", cols: 200 });
    const { status, printed } = await pty.ended();
    assert.equal(status, 1);
    assert.match(printed.join("\n"), message);
    assert.ok(!pty.output.includes("\x1b[?1049h"));
  }
});

onEachRuntime(
  "printing goes to the log, its overlay and the shell, and never to the game's screen",
  async ({ start }) => {
    const pty = await start([], { env: { GLYPHCADE_STATS: "1" }, cols: 120 });
    pty.type("c1");
    await pty.shows("typed [c1]");
    assert.ok(!pty.output.includes("logged"));
    pty.type("\x1b[19~");
    await pty.shows("written in two");
    pty.type("q");
    const { printed } = await pty.ended();
    assert.deepEqual(printed.slice(0, -1), ["logged red 7 { a: 1 }", "complained", "written in two"]);
    assert.match(printed.at(-1), /^glyphcade: 120x16, mode ascii, colors truecolor, .* dropped, keyboard kitty/);
  },
);

onEachRuntime("a storm of resizes ends on the right size", async ({ start }) => {
  const pty = await start();
  for (let step = 0; step < 60; step++) {
    pty.resize(
      ...[
        [1, 1],
        [500, 200],
        [7, 90],
        [200, 2],
      ][step % 4],
    );
    await sleep(step % 7);
  }
  pty.resize(70, 20);
  await pty.shows("grid 70x20");
});

onEachRuntime("a 10 MB paste arrives whole, and none of it as keys", async ({ start }) => {
  const pty = await start();
  await pty.shows("flags 31");
  pty.type(`\x1b[200~${"quit\x20exit\t".repeat(1_000_000)}\x1b[201~1`);
  await pty.shows("typed [1]");
  assert.equal(pty.number("pasted"), 10_000_000);
});

onEachRuntime("a stalled terminal stops neither ticks nor keys, and is repaired afterwards", async ({ start }) => {
  const pty = await start(["noisy"]);
  await pty.stall();
  const tickNow = async () => {
    const before = pty.file("ticks");
    pty.type("n");
    await pty.until(() => ![before, ""].includes(pty.file("ticks")));
    return Number(pty.file("ticks"));
  };
  const first = await tickNow();
  while ((await tickNow()) < first + 30) await sleep(100);
  assert.ok(pty.number("tick") < first + 15, "the terminal was not stalled");
  const sentBefore = pty.output.length;
  pty.type("\x11");
  await pty.until(() => pty.number("tick") >= first + 30);
  const frames = pty.output.slice(sentBefore).split("\x1b[?2026h").length;
  assert.ok(frames < 15, `${frames} frames had been queued`);
});

onEachRuntime("quitting on a stalled terminal ends the run, and the screen comes back later", async ({ start }) => {
  const pty = await start(["noisy"]);
  await pty.stall();
  await sleep(200);
  pty.type("q");
  await pty.until(() => pty.file("resolved") !== "");
  assert.ok(pty.screen.isAlternate);
  // Nothing is left to read a reply to a query that the stall held up.
  pty.answers = false;
  pty.type("\x11");
  assert.deepEqual(await pty.ended(), { status: 0, printed: [] });
});

onEachRuntime("an on-demand game ticks only for input and g.wake()", async ({ start }) => {
  const pty = await start(["on-demand"], { profile: "silent" });
  await pty.shows("tick 1 ");
  pty.type("\x1b[200~a\x1b[201~");
  await pty.shows("tick 2 ");
  await sleep(400);
  assert.equal(pty.number("tick"), 2);
  pty.type("\x1b[119u\x1b[119;1:3u");
  await pty.shows("tick 4 ");
});

/** Starts a command from an interactive bash, which has job control. */
async function fromBash(open, command) {
  const env = { PS1: "bash> ", HISTFILE: "/dev/null" };
  const pty = open(["bash", "--norc", "--noprofile", "-i"], {
    env,
    cols: 200,
    cwd: join(import.meta.dirname, "project"),
  });
  await pty.shows("bash>");
  await pty.until(() => pty.screen.modes.bracketedPaste);
  pty.mark();
  pty.type(`${command.join(" ")}\n`);
  await pty.settled();
  return pty;
}

async function suspendAndResume(pty) {
  const { pid } = pty;
  pty.type("\x1a");
  await pty.shows("Stopped");
  await pty.restored();
  pty.resize(150, 20);
  pty.type("fg\n");
  await pty.shows("grid 150x20");
  assert.equal(pty.screen.title, "the game");
  pty.type("1");
  await pty.shows(`typed [1] pid ${pid}`);
  await pty.settled();
  process.kill(pid, "SIGKILL");
  // The guardian's epilogue may follow bash's prompt, and so undo its bracketed paste until the next one.
  await pty.until(() => !pty.screen.isAlternate && pty.screen.title === "");
  pty.type("\n");
  await pty.restored();
}

onEachRuntime("Ctrl+Z suspends, and fg resumes at the new size with a new guardian", async ({ open, run }) => {
  await suspendAndResume(await fromBash(open, [...run, GAME]));
});

ptyTest("Ctrl+Z works under npm run and bun run", async (open) => {
  const commands = [
    ["npm", "run", "--no-update-notifier", "play"],
    [...runtimes.bun.run, "play"],
  ];
  await Promise.all(commands.map(async (command) => suspendAndResume(await fromBash(open, command))));
});

onEachRuntime("after SIGSTOP, which cannot be handled, fg brings back raw mode", async ({ open, run }) => {
  const pty = await fromBash(open, [...run, GAME]);
  const { pid, termios } = pty;
  process.kill(pid, "SIGSTOP");
  await pty.shows("bash>");
  pty.type("fg\n");
  await pty.until(() => !pty.screen.text().includes("bash>") && pty.termios.localFlags === termios.localFlags);
  pty.type("1");
  await pty.shows("typed [1]");
  process.kill(pid, "SIGKILL");
});

onEachRuntime("with no shell to type fg at, Enter ends a suspension", async ({ start }) => {
  if (process.platform !== "linux") return;
  const pty = await start();
  pty.type("\x1a");
  await pty.shows("Press Enter");
  await pty.restored();
  pty.type("\n");
  await pty.shows("pid");
  pty.type("1");
  await pty.shows("typed [1]");
});

ptyTest("a run recorded on one runtime replays on another, and F9 saves a screenshot", async (open) => {
  const { folder } = open(["true"]);
  const file = join(folder, "run.replay");
  const recording = await startGame(open, [...runtimes.bun.run, GAME], {
    env: { GLYPHCADE_RECORD: file },
    cwd: folder,
  });
  recording.type("12\x1b[20~");
  await recording.until(() => readdirSync(folder).includes("probe-1.png"));
  await recording.shows("Saved ");
  const luck = recording.number("luck");
  await recording.until(() => recording.number("tick") > 40);
  recording.type("q");
  await recording.ended();

  const playing = await startGame(open, [...runtimes.node.run, GAME], { env: { GLYPHCADE_REPLAY: file }, cols: 90 });
  await playing.shows("typed [12F9]");
  assert.equal(playing.number("luck"), luck);
  assert.deepEqual(await playing.ended(), { status: 0, printed: [] });
});

ptyTest("a game compiled into one executable keeps its guardian and its watchdog", async (open) => {
  const { folder } = open(["true"]);
  const executable = join(folder, "game");
  execFileSync(runtimes.bun.run[0], ["build", "--compile", "--minify", GAME, "--outfile", executable], { cwd: folder });
  const pty = await startGame(open, [executable], { cwd: folder });
  pty.type("l");
  await sleep(300);
  pty.type("\x03");
  assert.equal((await pty.ended()).status, 137);
});
