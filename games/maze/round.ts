/**
 * The rules. The player runs along the corridors and takes turns that were asked for ahead of time, so the game needs
 * only key presses, and plays the same on terminals that report no releases.
 */
import { component, cos, frameAt, hypot, lerp, Position, sin, type Vector } from "glyphcade";
import { Billboard, Eye } from "glyphcade/3d";
import { playSound, sceneMap, useMap } from "glyphcade/kit";
import * as art from "./art.ts";
import { ahead, dig, furthestFrom, GATE, HEADINGS, indexOf, isOpen, START, stepsFrom } from "./level.ts";
import * as sounds from "./sounds.ts";
import { announce, EMBERS, type Maze, type Walker } from "./state.ts";

export const Ember = component();
const Wraith = component();

/** Cells a second. */
const PLAYER_SPEED = 2.6;
/** A turn that comes this far past its opening is still taken. */
const GRACE = 0.45;
/** The eye trails the player, so that a wall ahead never fills the view. */
const TRAIL = 0.4;

const middleOf = ({ x, y }: Vector): Vector => ({ x: x + 0.5, y: y + 0.5 });
const placeOf = ({ cell, heading, progress }: Walker): Vector => middleOf(ahead(cell, heading, progress));
const gap = (a: Vector, b: Vector): number => hypot(a.x - b.x, a.y - b.y);

/** The cell that a walker is most in. */
export const cellOf = ({ cell, heading, progress }: Walker): Vector => ahead(cell, heading, Math.round(progress));

export function spawnEmber(g: Maze, place: Vector): void {
  g.spawn(Ember(), Position(place), Billboard(art.ember.frames[0], { size: 0.5, glow: 1 }));
}

export function spawnWraith(g: Maze, place: Vector): void {
  g.spawn(Wraith(), Position(place), Billboard(art.wraith.frames[0], { size: 0.85, glow: 0.8 }));
}

export function begin(g: Maze): void {
  const map = useMap(g, dig(g));
  const taken = [START];
  for (let count = 0; count < EMBERS; count++) {
    const room = furthestFrom(map, ...taken);
    taken.push(room);
    spawnEmber(g, middleOf(room));
  }
  g.state.wraith.cell = furthestFrom(map, START);
  spawnWraith(g, placeOf(g.state.wraith));
  g.spawn(Eye({ fov: 1.2 }), Position(ahead(middleOf(START), 0, -TRAIL)));
  announce(g, `Find ${EMBERS} embers to open the gate behind you`, "black");
}

export function steer(g: Maze): void {
  const { player } = g.state;
  const turn = +g.input.pressed("right") - +g.input.pressed("left");
  if (turn !== 0) player.turn = player.turn === -turn ? 0 : turn;
  if (g.input.pressed("walk")) player.isWalking = true;
  if (g.input.pressed("stop")) Object.assign(player, { isWalking: false, turn });
  if (g.input.pressed("back")) {
    if (player.progress > 0)
      Object.assign(player, { cell: ahead(player.cell, player.heading), progress: 1 - player.progress });
    player.heading += 2;
    player.turn = 0;
  }
}

export function movePlayer(g: Maze): void {
  const { player } = g.state;
  const map = sceneMap(g);
  const canGo = (turn: number) => isOpen(map, ahead(player.cell, player.heading + turn));
  const isStill = player.progress === 0 && !(player.isWalking && canGo(0));
  if (player.turn !== 0 && (isStill || (player.progress < GRACE && canGo(player.turn)))) {
    player.heading += player.turn;
    player.turn = player.progress = 0;
  }
  if (player.progress > 0 || (player.isWalking && canGo(0))) player.progress += PLAYER_SPEED * g.dt;
  if (player.progress >= 1) {
    player.cell = ahead(player.cell, player.heading);
    player.progress = 0;
    playSound(g, sounds.footstep);
  }
  g.state.seconds += g.dt;
  if (g.state.embers === EMBERS && indexOf(ahead(player.cell, player.heading)) === indexOf(GATE)) g.scenes.go("dawn");
}

/** The wraith wanders until it hears the player. Each ember makes it quicker, and sharper of hearing. */
export function moveWraith(g: Maze): void {
  const { wraith, player, embers } = g.state;
  if (wraith.progress === 0) {
    const map = sceneMap(g);
    const steps = stepsFrom(map, cellOf(player));
    const stepsBy = (heading: number) => steps[indexOf(ahead(wraith.cell, heading))];
    // It never doubles back, which is what lets a player slip round it.
    const ways = g.random.shuffle(HEADINGS).filter((way) => stepsBy(way) < Infinity && way !== (wraith.heading ^ 2));
    wraith.steps = steps[indexOf(wraith.cell)];
    wraith.isHunting = wraith.steps <= 8 + 3 * embers;
    wraith.heading = wraith.isHunting ? ways.sort((a, b) => stepsBy(a) - stepsBy(b))[0] : ways[0];
  }
  wraith.progress += (1.2 + 0.17 * embers) * g.dt;
  if (wraith.progress >= 1) Object.assign(wraith, { cell: ahead(wraith.cell, wraith.heading), progress: 0 });
  if (wraith.steps <= 7 && g.every(wraith.steps <= 3 ? 0.45 : 0.9)) playSound(g, sounds.heartbeat);
}

export function meet(g: Maze): void {
  const { state } = g;
  const place = placeOf(state.player);
  g.each([Position, Ember], (position, _, ember) => {
    if (gap(position, place) > 0.5) return;
    ember.destroy();
    const left = EMBERS - ++state.embers;
    if (left === 0) sceneMap(g).set(GATE.x, GATE.y, "O");
    announce(g, left === 0 ? "The gate is open. Run!" : `An ember! ${left} to go`, "gold");
    playSound(g, left === 0 ? sounds.unlock : sounds.kindle);
  });
  if (gap(placeOf(state.wraith), place) > 0.6) return;
  playSound(g, sounds.shriek);
  if (--state.lives === 0) g.scenes.go("lost");
  announce(g, "The wraith's touch burns cold", "red");
  Object.assign(state.wraith, { cell: furthestFrom(sceneMap(g), state.player.cell), progress: 0, steps: Infinity });
}

/** Puts on the minimap each corridor that leads from the player, with its walls and side openings. */
export function explore(g: Maze): void {
  for (const heading of HEADINGS) {
    for (let cell = cellOf(g.state.player); isOpen(sceneMap(g), cell); cell = ahead(cell, heading)) {
      for (const x of [-1, 0, 1])
        for (const y of [-1, 0, 1]) g.state.seen[indexOf({ x: cell.x + x, y: cell.y + y })] = true;
    }
  }
}

/** Eases the eye after the player, which rounds off corners, and animates what it sees. */
export function animate(g: Maze): void {
  const { player, wraith } = g.state;
  g.each([Position, Eye], (position, eye) => {
    const { x, y } = placeOf(player);
    eye.angle = lerp(eye.angle, (player.heading * Math.PI) / 2, 0.16);
    eye.height = lerp(eye.height, 0.5 + 0.035 * sin(2 * Math.PI * player.progress), 0.3);
    position.x = lerp(position.x, x - TRAIL * cos(eye.angle), 0.25);
    position.y = lerp(position.y, y - TRAIL * sin(eye.angle), 0.25);
  });
  g.each([Position, Wraith], (position) => Object.assign(position, placeOf(wraith)));
  hover(g);
}

/** Makes embers flicker and the wraith float. */
export function hover(g: Maze): void {
  g.each([Billboard], (billboard, entity) => {
    const isEmber = entity.has(Ember);
    billboard.image = frameAt(isEmber ? art.ember : art.wraith, g.time);
    billboard.elevation = (isEmber ? 0.2 : 0.06) + 0.04 * sin(3 * g.time + entity.id);
  });
}
