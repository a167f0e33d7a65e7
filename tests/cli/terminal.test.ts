import assert from "node:assert/strict";
import { join } from "node:path";
import { onEachRuntime, startGame } from "../terminal/pty.ts";
import { BIN, scratchFolder } from "./command.ts";

const SIZE = { cols: 80, rows: 24 };

onEachRuntime("run goes from the menu to a game and back, and restores the terminal", async ({ open, run }) => {
  const pty = await startGame(open, [...run, BIN, "run"], { ...SIZE, ready: "Enter plays" });
  pty.type("\r");
  await pty.shows("Space to play");
  pty.type("q");
  await pty.shows("Enter plays");
  pty.type("q");
  assert.deepEqual(await pty.ended(), { status: 0, printed: [] });
});

onEachRuntime("run records a game, and replays it to its end", async ({ open, run }) => {
  using folder = scratchFolder();
  const command = (flag) => [...run, BIN, "run", "snake", flag, join(folder.path, "run.replay")];
  const recording = await startGame(open, command("--record"), { ...SIZE, ready: "Space to play" });
  recording.type(" ");
  await recording.shows("SCORE");
  recording.type("p");
  await recording.shows("P to go on");
  recording.type("q");
  assert.equal((await recording.ended()).status, 0);
  const replaying = await startGame(open, command("--replay"), { ...SIZE, ready: "" });
  assert.deepEqual(await replaying.ended(), { status: 0, printed: [] });
  assert.ok(replaying.output.includes("SCORE"));
});
