import {
  type ImageLayer,
  type MapLayer,
  type ObjectLayer,
  setFlips,
  TILE_ID_BITS,
  type Tile,
  type TileLayer,
} from "../../assets/map-parts.ts";
import { frameAt } from "../../assets/sprite-sheet.ts";
import type { Tilemap } from "../../assets/tilemap.ts";
import type { Image } from "../../core/image.ts";
import type { Canvas, ImageOptions } from "../../raster/canvas.ts";

/** What `drawTilemap` draws. */
export interface DrawTilemapOptions {
  /** The seconds that animated tiles have played for. Default 0. */
  time?: number;
  /** The names of the layers or groups to draw, visible or not. Default the background and every visible layer. */
  layers?: readonly string[];
}

/** Draws what the canvas's camera sees of a map. The cost follows the view, however large the map. */
export function drawTilemap(canvas: Canvas, map: Tilemap, { time = 0, layers }: DrawTilemapOptions = {}): void {
  const isIn = (layer: MapLayer, name: string): boolean => layer.name === name || layer.groups.includes(name);
  const unknown = layers?.find((name) => !map.layers.some((layer) => isIn(layer, name)));
  if (unknown !== undefined) {
    const names = JSON.stringify(map.layers.map((layer) => layer.name));
    throw new RangeError(`Cannot draw the layer ${JSON.stringify(unknown)}: expected one of ${names}`);
  }
  if (!layers && map.background !== undefined) canvas.clear(map.background);

  const { cameraX, cameraY } = canvas;
  const centreX = cameraX + canvas.width / 2 - map.parallaxOrigin.x;
  const centreY = cameraY + canvas.height / 2 - map.parallaxOrigin.y;
  for (const layer of map.layers) {
    if (layers ? !layers.some((name) => isIn(layer, name)) : !layer.visible) continue;
    // Objects hold their layer's offset already. Rounding once for the layer keeps its tiles from drifting apart.
    const { x, y } = layer.kind === "objects" ? { x: 0, y: 0 } : layer.offset;
    canvas.camera(
      cameraX - Math.round(x + (1 - layer.parallax.x) * centreX),
      cameraY - Math.round(y + (1 - layer.parallax.y) * centreY),
    );
    const look = { tint: layer.tint === 0xffffff ? undefined : layer.tint, alpha: layer.opacity };
    if (layer.kind === "tiles") drawCells(canvas, map, layer, time, look);
    else if (layer.kind === "objects") drawScenery(canvas, layer, time, look);
    else drawPicture(canvas, layer, look);
  }
  canvas.camera(cameraX, cameraY);
}

function pictureOf(tile: Tile, time: number): Image | undefined {
  return tile.clip ? frameAt(tile.clip, time) : tile.image;
}

function drawCells(canvas: Canvas, map: Tilemap, layer: TileLayer, time: number, look: ImageOptions): void {
  const { tileWidth, tileHeight, tiles, overhang, renderOrder } = map;
  const firstCol = Math.max(layer.col, Math.floor((canvas.cameraX - overhang) / tileWidth));
  const firstRow = Math.max(layer.row, Math.floor((canvas.cameraY - overhang) / tileHeight));
  const endCol = Math.min(layer.col + layer.cols, Math.ceil((canvas.cameraX + canvas.width + overhang) / tileWidth));
  const endRow = Math.min(layer.row + layer.rows, Math.ceil((canvas.cameraY + canvas.height + overhang) / tileHeight));
  const isLeftward = renderOrder.startsWith("left");
  const isUpward = renderOrder.endsWith("up");
  const options = { tint: look.tint, alpha: look.alpha, flipX: false, flipY: false, flipDiagonal: false };
  for (let down = firstRow; down < endRow; down++) {
    const row = isUpward ? firstRow + endRow - 1 - down : down;
    for (let across = firstCol; across < endCol; across++) {
      const col = isLeftward ? firstCol + endCol - 1 - across : across;
      const cell = layer.data[(row - layer.row) * layer.cols + col - layer.col] | 0;
      const tile = cell === 0 ? undefined : tiles[cell & TILE_ID_BITS];
      const image = tile && pictureOf(tile, time);
      if (!image) continue;
      setFlips(options, cell);
      const height = options.flipDiagonal ? image.width : image.height;
      canvas.image(image, col * tileWidth + tile.offset.x, (row + 1) * tileHeight - height + tile.offset.y, options);
    }
  }
}

function drawScenery(canvas: Canvas, layer: ObjectLayer, time: number, look: ImageOptions): void {
  for (const { tile, x, y, width, height, rotation, flipX, flipY } of layer.scenery) {
    const reach = width + height + (tile ? Math.abs(tile.offset.x) + Math.abs(tile.offset.y) : 0);
    if (x + reach < canvas.cameraX || x - reach > canvas.cameraX + canvas.width) continue;
    if (y + reach < canvas.cameraY || y - reach > canvas.cameraY + canvas.height) continue;
    const image = tile && pictureOf(tile, time);
    if (!image) continue;
    const factors = { x: width / image.width, y: height / image.height };
    const scale = factors.x === factors.y ? factors.x : factors;
    const options = { ...look, flipX, flipY, scale, rotation };
    canvas.image(image, x + tile.offset.x * factors.x, y + tile.offset.y * factors.y, options);
  }
}

function drawPicture(canvas: Canvas, { image, repeatX, repeatY }: ImageLayer, look: ImageOptions): void {
  if (!image) return;
  const { cameraX, cameraY } = canvas;
  // Counted on the screen, so that the loops end however far away the camera is.
  const start = (camera: number, size: number): number => -(((camera % size) + size) % size);
  const left = repeatX ? start(cameraX, image.width) : -cameraX;
  const top = repeatY ? start(cameraY, image.height) : -cameraY;
  canvas.camera();
  for (let y = top; y < canvas.height; y += repeatY ? image.height : Infinity) {
    for (let x = left; x < canvas.width; x += repeatX ? image.width : Infinity) canvas.image(image, x, y, look);
  }
}
