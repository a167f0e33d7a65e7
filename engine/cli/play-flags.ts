import { messageOf } from "../assets/asset-file.ts";
import { type RunSettings, settingsFrom } from "../hosts/terminal/settings.ts";
import { type Flags, textFlag, UsageError, wholeFlag } from "./command.ts";

/** The settings that the flags of a command that plays a game ask for. */
export function settingsOf(flags: Flags): RunSettings {
  const settings = {
    mode: textFlag(flags, "mode")?.toLowerCase(),
    colors: textFlag(flags, "colors")?.toLowerCase(),
    legacyInput: flags["legacy-input"],
    stats: flags.stats,
    seed: wholeFlag(flags, "seed"),
    record: flags.record,
    replay: flags.replay,
  } as RunSettings;
  try {
    settingsFrom(settings, {});
  } catch (error) {
    throw new UsageError(messageOf(error).replace("the option ", "--"));
  }
  return settings;
}
