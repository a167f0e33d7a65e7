/** Times one mode on one scene in a process that has done nothing else, and prints JSON: `MODE SCENE` */
import type { Mode } from "../../engine/terminal.ts";
import { sceneFrames, timeOnce } from "./scene-frames.ts";

const [mode, scene] = process.argv.slice(2);
console.log(JSON.stringify({ ms: timeOnce(sceneFrames(scene), { mode: mode as Mode }) }));
