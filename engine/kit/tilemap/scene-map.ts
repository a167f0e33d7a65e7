import { Tilemap } from "../../assets/tilemap.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { applyCamera, camera } from "../camera.ts";
import { checkGame } from "../check-game.ts";
import { drawTilemap } from "./draw.ts";

const slot = (): { map?: Tilemap } => ({});

/** Gives the scene its own copy of a map, to draw, collide with and change, and keeps the camera inside it. */
export function useMap<State>(g: Game<State>, map: Tilemap): Tilemap {
  checkGame(g, "useMap(g, map)");
  if (!(map instanceof Tilemap)) {
    throw new TypeError(`Cannot use ${map} as a map: expected what tilemap() or await loadTiledMap() gives`);
  }
  const copy = map.copy();
  g.local(slot).map = copy;
  camera(g).bounds = copy.bounds;
  return copy;
}

/** The map that `useMap` gave the scene. */
export function sceneMap<State>(g: Game<State>): Tilemap {
  const { map } = g.local(slot);
  if (!map) throw new Error("Cannot find this scene's map: call useMap(g, map) in its start");
  return map;
}

/** A draw system: applies the camera and draws the scene's map, or only the layers or groups named. */
export function drawMap<State>(g: Game<State>, screen: Screen, layers?: readonly string[]): void {
  applyCamera(g, screen);
  drawTilemap(screen, sceneMap(g), { time: g.time, layers });
}
