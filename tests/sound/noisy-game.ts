/** Plays for ever through the command in its arguments. With SHORT set, it has nothing else to wait for. */
import { systemSpeaker } from "../../engine/hosts/speaker.ts";

systemSpeaker([{ command: process.argv.slice(2) }]).play(() => true);
setTimeout(() => {}, process.env.SHORT ? 300 : 20_000);
