import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { decodeWav } from "../../engine/assets/wav.ts";
import { PLAYERS, systemSpeaker } from "../../engine/hosts/speaker.ts";
import { playMusic, playSound } from "../../engine/kit/sound/play.ts";
import { sound } from "../../engine/kit/sound/sound.ts";
import { simulate } from "../support/simulate.ts";
import { pitchOf } from "./support.ts";

const NOISY_GAME = fileURLToPath(new URL("noisy-game.ts", import.meta.url));
const BEEP = sound({ wave: "sine", pitch: 500, duration: 0.2, fade: 0 });

const shell = (script, file) => ({ command: ["sh", "-c", script, file] });
const recorder = (file) => shell('exec cat >"$0"', file);
const stuck = (file) => shell('echo $$ >"$0"; exec sleep 30', file);
const bytesOf = (file) => Uint8Array.from(existsSync(file) ? readFileSync(file) : []);
const samplesOf = (file, bytes = bytesOf(file)) => new Int16Array(bytes.buffer, 0, bytes.length >> 1);
const isRunning = (pid) => /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout);

async function until(condition) {
  for (const end = Date.now() + 15_000; !condition(); await setTimeout(10)) assert.ok(Date.now() < end, `${condition}`);
}

async function pidIn(file) {
  await until(() => bytesOf(file).length > 0);
  return Number(readFileSync(file, "utf8"));
}

/** A test with a scratch file, and a way to get a game that plays through some players. */
function speakerTest(name, body, needs = "sh") {
  const skip = process.platform === "win32" || spawnSync("sh", ["-c", 'command -v "$0"', needs]).status !== 0;
  test(name, { skip, timeout: 30_000 }, async () => {
    using stack = new DisposableStack();
    const folder = stack.adopt(mkdtempSync(join(tmpdir(), "glyphcade-sound-")), (path) =>
      rmSync(path, { recursive: true }),
    );
    await body(join(folder, "out"), (players, mute = "") => {
      const g = simulate({}).game;
      const before = process.env.GLYPHCADE_MUTE ?? "";
      process.env.GLYPHCADE_MUTE = mute;
      g.host.speaker = stack.use(systemSpeaker(players));
      process.env.GLYPHCADE_MUTE = before;
      return g;
    });
  });
}

/** Waits for the beep, and the silence after it, to reach a file. */
async function assertBeepReaches(file) {
  await until(() => {
    const samples = samplesOf(file);
    return samples.some(Boolean) && !samples.subarray(-1000).some(Boolean);
  });
  const samples = samplesOf(file);
  const beep = samples.subarray(samples.findIndex(Boolean), samples.findLastIndex(Boolean));
  assert.ok(beep.length > 8800, `${beep.length} samples`);
  assert.ok(Math.abs(pitchOf(beep.filter(Boolean)) - 500) < 15, `${pitchOf(beep)} Hz`);
}

speakerTest("samples reach the player, which starts only when a sound plays", async (file, gameWith) => {
  const g = gameWith([recorder(file)]);
  await setTimeout(50);
  playSound(g, BEEP);
  assert.equal(existsSync(file), false);
  await assertBeepReaches(file);
});

speakerTest("samples are sent at the pace of the clock", async (file, gameWith) => {
  const start = performance.now();
  playMusic(gameWith([recorder(file)]), BEEP);
  await until(() => samplesOf(file).length > 44.1 * 400);
  assert.ok(performance.now() - start > 300);
});

speakerTest("a player that is missing or fails gives way to the next", async (file, gameWith) => {
  const players = [{ command: ["no-such-player"] }, shell("exit 1", ""), shell("head -c 9", ""), recorder(file)];
  playMusic(gameWith(players), BEEP);
  await until(() => samplesOf(file).some(Boolean));
});

speakerTest(
  "a stuck player is stopped, and gives way to the next",
  async (file, gameWith) => {
    playMusic(gameWith([stuck(`${file}.pid`), recorder(file)]), BEEP);
    const pid = await pidIn(`${file}.pid`);
    await until(() => samplesOf(file).some(Boolean) && !isRunning(pid));
  },
  "ps",
);

speakerTest("with no player, or with GLYPHCADE_MUTE, there is silence", async (file, gameWith) => {
  playMusic(gameWith([{ command: ["no-such-player"] }]), BEEP);
  playMusic(gameWith([recorder(file)], "1"), BEEP);
  await setTimeout(150);
  assert.equal(existsSync(file), false);
});

speakerTest("a player of files gets WAV files, which are then removed", async (file, gameWith) => {
  playSound(gameWith([{ ...shell('cp "$1" "$0"; echo "$1" >"$0.name"', file), takesFiles: true }]), BEEP);
  await until(() => bytesOf(`${file}.name`).length > 0 && !existsSync(readFileSync(`${file}.name`, "utf8").trim()));
  assert.equal(Math.round(pitchOf(decodeWav(bytesOf(file), file).samples)), 500);
});

speakerTest(
  "disposing stops the player for good",
  async (file, gameWith) => {
    const g = gameWith([stuck(file), recorder(`${file}.next`)]);
    playMusic(g, BEEP);
    const pid = await pidIn(file);
    g.host.speaker[Symbol.dispose]();
    playSound(g, BEEP);
    await until(() => !isRunning(pid));
    assert.equal(existsSync(`${file}.next`), false);
  },
  "ps",
);

speakerTest(
  "even a stuck player goes when the game is killed, or ends without disposing",
  async (file) => {
    for (const SHORT of ["", "1"]) {
      const args = [...("Deno" in globalThis ? ["run", "-qA"] : []), NOISY_GAME, ...stuck(file + SHORT).command];
      const game = spawn(process.execPath, args, {
        env: { ...process.env, SHORT, GLYPHCADE_MUTE: "" },
        stdio: "ignore",
      });
      const exited = once(game, "exit");
      const pid = await pidIn(file + SHORT);
      await setTimeout(100);
      if (!SHORT) game.kill("SIGKILL");
      await exited;
      await until(() => !isRunning(pid));
    }
  },
  "ps",
);

const commandOf = (program) => PLAYERS.find(({ command }) => command[0] === program).command;

speakerTest(
  "aplay plays it",
  async (file, gameWith) => {
    playSound(gameWith([{ command: [...commandOf("aplay"), "-D", `file:'${file}',raw`] }]), BEEP);
    await assertBeepReaches(file);
  },
  "aplay",
);

speakerTest(
  "ffplay plays it",
  async (file, gameWith) => {
    const command = ["env", "SDL_AUDIODRIVER=disk", `SDL_DISKAUDIOFILE=${file}`, ...commandOf("ffplay")];
    playSound(gameWith([{ command }]), BEEP);
    await assertBeepReaches(file);
  },
  "ffplay",
);
