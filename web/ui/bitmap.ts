import type { Image } from "#wasm/smooth";

/** Pixels from C++, ready for a plot to draw. */
export function toBitmap({ width, height, pixels }: Image): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  canvas
    .getContext("2d", { willReadFrequently: true })
    ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  return canvas;
}
