/** The engine's two ends, for use without a game: frames to bytes, and bytes to input events. */
export type { FrameEncoderOptions } from "./ansi/encoder-options.ts";
export { FrameEncoder } from "./ansi/frame-encoder.ts";
export { TextLayer, type TextStyle } from "./cells/text-layer.ts";
export type { Capabilities, ColorDepth, Fit, Mode } from "./core/capabilities.ts";
export type { Image } from "./core/image.ts";
export type { InputEvent } from "./core/input-event.ts";
export { InputDecoder } from "./input/decoder.ts";
