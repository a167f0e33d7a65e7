import { sound, tune } from "glyphcade/kit";

export const footstep = sound("step", { volume: 0.15 });
export const kindle = sound("powerup");
export const unlock = sound("win", { wave: "triangle", volume: 0.6 });
export const heartbeat = tune("o o . .", { tempo: 200, volume: 0.8 });
export const shriek = sound("hurt", { pitch: 900, slide: -30, vibrato: 3, duration: 0.7 });
export const dirge = sound("lose");

export const gloom = tune(
  [
    { notes: "D4 - F A | G# - - . | D4 - F A | Bb - A . | D4 - F A | G# - E - | F - E C# | D - - .", volume: 0.12 },
    { notes: "D2 - - - | D2 - - - | Bb1 - - - | A1 - - -", volume: 0.3 },
  ],
  { wave: "triangle", tempo: 76 },
);

export const dawn = tune(
  ["D5 F# A - | B A F# - | G F# E G | F# - D .", { notes: "D3 - A - | G - D - | E - A - | D - - .", wave: "triangle" }],
  { wave: "pulse", tempo: 100, volume: 0.18 },
);
