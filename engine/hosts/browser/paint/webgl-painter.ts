import { ATLAS_COLUMNS, type Atlas } from "./atlas.ts";
import type { Painter } from "./tiles.ts";

/** One triangle that covers the canvas. */
const VERTEX_SHADER = `#version 300 es
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
precision highp int;
uniform highp usampler2D cells;
uniform sampler2D atlas;
uniform ivec2 cellSize;
uniform int height;
out vec4 color;

vec3 unpack(uint rgb) {
  return vec3(uvec3(rgb >> 16, rgb >> 8, rgb) & 255u) / 255.0;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.x, float(height) - gl_FragCoord.y);
  ivec2 place = ivec2((vec2(pixel) + 0.5) / vec2(cellSize));
  uvec3 cell = texelFetch(cells, place, 0).rgb;
  ivec2 tile = ivec2(cell.x % ${ATLAS_COLUMNS}u, cell.x / ${ATLAS_COLUMNS}u);
  vec4 glyph = texelFetch(atlas, pixel + (tile - place) * cellSize, 0);
  color = vec4(mix(unpack(cell.z), unpack(cell.y) * glyph.rgb, glyph.a), 1);
}`;

/** Paints a whole screen in one draw call, or gives nothing where WebGL 2 is missing. */
export function webglPainter(onLost: () => void): Painter | undefined {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const program = gl && link(gl);
  if (!gl || !program) return undefined;
  canvas.addEventListener("webglcontextlost", onLost);
  for (const [unit, name] of ["cells", "atlas"].entries()) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  const [cellSize, height] = ["cellSize", "height"].map((name) => gl.getUniformLocation(program, name));
  let sent: { atlas: Atlas; revision: number } | undefined;

  return {
    name: "webgl",
    canvas,
    paint({ cols, rows, words, atlas }) {
      if (sent?.atlas !== atlas || sent.revision !== atlas.revision) {
        sent = { atlas, revision: atlas.revision };
        const across = ATLAS_COLUMNS * atlas.cellWidth;
        const down = atlas.pixels.length / across;
        const bytes = new Uint8Array(atlas.pixels.buffer);
        gl.activeTexture(gl.TEXTURE1);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, across, down, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      }
      gl.activeTexture(gl.TEXTURE0);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB32UI, cols, rows, 0, gl.RGB_INTEGER, gl.UNSIGNED_INT, words);
      gl.uniform2i(cellSize, atlas.cellWidth, atlas.cellHeight);
      gl.uniform1i(height, canvas.height);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    dispose() {
      canvas.removeEventListener("webglcontextlost", onLost);
      // A browser has only a few contexts, and frees one late unless it is told to.
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    },
  };
}

function link(gl: WebGL2RenderingContext): WebGLProgram | undefined {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) return undefined;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return undefined;
  gl.useProgram(program);
  return program;
}
