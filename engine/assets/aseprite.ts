/** The JSON that Aseprite's File > Export Sprite Sheet writes. */
import * as v from "valibot";
import { createImage, type Image, MAX_IMAGE_PIXELS } from "../core/image.ts";
import { AssetError, type AssetFile } from "./asset-file.ts";
import { check, parseJson, readText, whole } from "./document.ts";
import { type Clip, crop, fits, type SpriteSheet } from "./sprite-sheet.ts";

const REMEDY = "In Aseprite, choose File > Export Sprite Sheet with JSON Data, and load the .json";
const MAX_CLIP_FRAMES = 1_000_000;

const size = { w: whole(0), h: whole(0) };
const Box = v.object({ x: whole(0), y: whole(0), ...size });
const Frame = v.object({
  frame: Box,
  rotated: v.optional(v.literal(false)),
  spriteSourceSize: v.optional(Box),
  sourceSize: v.optional(v.object(size)),
  duration: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0)), 100),
});
const Tag = v.object({
  name: v.string(),
  from: whole(0),
  to: whole(0),
  direction: v.optional(v.picklist(["forward", "reverse", "pingpong", "pingpong_reverse"]), "forward"),
  // Aseprite writes this number as a string, and leaves it out of a tag that loops for ever.
  repeat: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(Number), whole(0)), 0),
});
const Sheet = v.object({
  // A hash's keys that are plain numbers come in numeric order, which is also that of their frames.
  frames: v.pipe(
    v.custom<object>((value) => typeof value === "object" && value !== null),
    v.transform((frames) => Object.values(frames)),
    v.array(Frame),
    v.minLength(1),
  ),
  meta: v.optional(v.object({ image: v.optional(v.string()), frameTags: v.optional(v.array(Tag), []) }), {}),
});

type Frame = v.InferOutput<typeof Frame>;
type Tag = v.InferOutput<typeof Tag>;
type Fail = (problem: string, remedy?: string) => Error;

/** Reads a sheet and its image. Each name of a tag is a clip; a sheet with no tags has the one clip `all`. */
export async function readAseprite(
  file: AssetFile,
  readImage: (file: AssetFile) => Promise<Image>,
): Promise<SpriteSheet> {
  const fail: Fail = (problem, remedy = REMEDY) => new AssetError(file.name, problem, remedy);
  const { frames: entries, meta } = check(Sheet, parseJson(await readText(file, REMEDY), file, REMEDY), fail);
  const image = await readImage(file.beside(imagePath(meta.image, file.name)));

  const pixels = entries.reduce((sum, entry) => sum + fullSize(entry).width * fullSize(entry).height, 0);
  if (pixels > MAX_IMAGE_PIXELS) {
    throw fail(`its frames have ${pixels} pixels, and the limit is ${MAX_IMAGE_PIXELS}`, "Split the sheet");
  }
  const frames = entries.map((entry, index) => cutFrame(entry, index, image, fail));

  const all: Tag = { name: "all", from: 0, to: frames.length - 1, direction: "forward", repeat: 0 };
  const clips = new Map<string, Clip>();
  let budget = MAX_CLIP_FRAMES;
  for (const tag of meta.frameTags.length > 0 ? meta.frameTags : [all]) {
    if (clips.has(tag.name)) continue;
    if (tag.from > tag.to || tag.to >= frames.length) {
      const problem = `the tag "${tag.name}" runs from frame ${tag.from} to ${tag.to}, expected 0 to ${all.to}`;
      throw fail(problem, "Export every frame, with Ignore Empty turned off");
    }
    const bounces = tag.direction.startsWith("pingpong");
    budget -= (tag.to - tag.from + 1) * (bounces ? tag.repeat || 2 : 1);
    if (budget < 0) throw fail(`its tags play more than the limit of ${MAX_CLIP_FRAMES} frames`, "Use fewer repeats");
    const order = frameOrder(tag, bounces);
    clips.set(tag.name, {
      frames: order.map((index) => frames[index]),
      durations: order.map((index) => entries[index].duration / 1000),
      plays: tag.repeat === 0 ? Infinity : bounces ? 1 : tag.repeat,
    });
  }
  return { frames, clips: Object.fromEntries(clips) };
}

/** Older exports hold the artist's absolute path, and some have none: the image is then beside the JSON. */
function imagePath(image: string | undefined, sheet: string): string {
  if (image && !/^([a-z]:)?[\\/]/i.test(image)) return image;
  return (image || `${sheet.replace(/\.json$/i, "")}.png`).split(/[\\/]/).at(-1) ?? "";
}

/** A frame's size before it was trimmed. Inner padding makes the frame larger than that, and is left in. */
function fullSize({ frame, spriteSourceSize: place = frame, sourceSize = frame }: Frame) {
  return {
    width: Math.max(1, sourceSize.w + frame.w - place.w),
    height: Math.max(1, sourceSize.h + frame.h - place.h),
  };
}

function cutFrame(entry: Frame, index: number, image: Image, fail: Fail): Image {
  const part = { x: entry.frame.x, y: entry.frame.y, width: entry.frame.w, height: entry.frame.h };
  const { x = 0, y = 0 } = entry.spriteSourceSize ?? {};
  const full = fullSize(entry);
  if (!fits(part, image)) {
    const problem = `frame ${index} reaches outside its image of ${image.width}×${image.height}`;
    throw fail(problem, "Export the image and the JSON again, together");
  }
  if (!fits({ ...part, x, y }, full)) throw fail(`frame ${index} reaches outside its own sourceSize`);
  return crop(image, part, createImage(full.width, full.height), x, y);
}

/** A ping-pong shows each end once as it turns, and each of its repeats is one way across. */
function frameOrder({ from, to, direction, repeat }: Tag, bounces: boolean): number[] {
  const across = Array.from({ length: to - from + 1 }, (_, step) => from + step);
  if (direction.endsWith("reverse")) across.reverse();
  if (!bounces) return across;
  const cycle = [...across, ...across.slice(1, -1).reverse()];
  return repeat === 0
    ? cycle
    : Array.from({ length: 1 + repeat * (to - from) }, (_, step) => cycle[step % cycle.length]);
}
