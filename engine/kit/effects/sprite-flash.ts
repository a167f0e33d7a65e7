import { type Color, toRgb } from "../../core/color.ts";
import type { Image } from "../../core/image.ts";
import type { Entity } from "../../ecs/entity.ts";
import type { Game } from "../../game/game.ts";
import type { Screen } from "../../game/screen.ts";
import { Position, Sprite } from "../../game/stock.ts";
import type { FadeOptions } from "./fade.ts";
import { swapPalette } from "./palette.ts";
import { checkedNumber, drawAfterSprites, Layer } from "./schedule.ts";
import { tween } from "./tween.ts";

const makeFlashes = () => new Map<Entity, { color: Color; amount: number }>();
const makeSilhouettes = () => new WeakMap<Image, Image>();

/** Covers an entity's sprite with a colour at once, which then clears: the usual sign of a hit. */
export function flashSprite<State>(g: Game<State>, entity: Entity, options: Omit<FadeOptions, "done"> = {}): void {
  if (!entity.alive) return;
  if (!entity.has(Sprite)) throw new Error("Cannot flash an entity with no Sprite: give it one first");
  const { color = "white", seconds = 0.15, amount = 1 } = options;
  const flashes = g.local(makeFlashes);
  const cover = flashes.getOrInsert(entity, { color, amount });
  cover.color = toRgb(color);
  cover.amount = checkedNumber("flash", "amount", amount, 0);
  tween(g, cover, { amount: 0 }, { seconds, ease: "inQuad", done: () => flashes.delete(entity) });
  drawAfterSprites(g, drawSpriteFlashes, Layer.spriteFlashes);
}

/** Draws over the sprite, and leaves it alone, so that a flash cannot fight with an animation. */
function drawSpriteFlashes<State>(g: Game<State>, screen: Screen): void {
  for (const [entity, { color, amount }] of g.local(makeFlashes)) {
    if (!entity.has(Position) || !entity.has(Sprite) || !entity.get(Sprite).visible) continue;
    const { x, y } = entity.get(Position);
    const { image, flipX, flipY, scale, rotation, alpha } = entity.get(Sprite);
    const silhouette = g.shared(makeSilhouettes).getOrInsertComputed(image, () => swapPalette(image, () => "white"));
    screen.image(silhouette, x, y, { flipX, flipY, scale, rotation, tint: color, alpha: alpha * amount });
  }
}
