import { defineGame, run } from "glyphcade";
import { Camera3D, drawMeshes, Light, Mesh, Transform, torus } from "glyphcade/3d";

const game = defineGame({
  name: "donut",
  ramp: " .,-~:;=!*#$@",
  actions: {
    turn: { negative: ["ArrowLeft", "a"], positive: ["ArrowRight", "d"], legacy: "tap", tapMs: 150 },
    tilt: { negative: ["ArrowUp", "w"], positive: ["ArrowDown", "s"], legacy: "tap", tapMs: 150 },
  },
  state: () => ({ spinning: true }),
  start(g) {
    g.spawn(Mesh(torus(1, 0.44), { color: "#ffb8d0", shine: 0.7 }), Transform({ pitch: -1, yaw: -0.9 }));
    g.spawn(Camera3D({ fov: 0.63 }), Transform({ z: 5 }));
    g.spawn(Light({ color: "#fff0d0" }), Transform({ x: -2, y: 3, z: 3 }));
    g.spawn(Light({ color: "#4080ff", intensity: 0.8 }), Transform({ x: 3, y: -2, z: 0.5 }));
    g.spawn(Light({ kind: "ambient", intensity: 0.22 }));
  },
  update(g) {
    if (g.input.pressed("q")) g.quit();
    if (g.input.pressed(" ")) g.state.spinning = !g.state.spinning;
    if (g.input.pressed("m")) g.host.setMode(g.display.mode === "ascii" ? "shape" : "ascii");
    g.each([Transform, Mesh], (donut) => {
      donut.yaw += (3 * g.input.axis("turn") + (g.state.spinning ? 0.45 : 0)) * g.dt;
      donut.pitch += (3 * g.input.axis("tilt") + (g.state.spinning ? 0.3 : 0)) * g.dt;
    });
  },
  draw(g, screen) {
    drawMeshes(g, screen);
    const help = `arrows turn   space ${g.state.spinning ? "stop" : "spin"}   m ${g.display.mode}   q quit`;
    screen.text(screen.cols / 2, screen.rows - 1, help, { align: "center", color: "gray" });
  },
});

export default game;
if (import.meta.main) await run(game);
