import type { Image } from "#wasm/smooth";

/** One for each canvas that is drawn on. A new one for every frame would keep the garbage collector busy. */
const stages = new WeakMap<object, { canvas: OffscreenCanvas; holds?: Image }>();

/** Draws pixels from C++, scaled to a box. */
export function drawImage(
  context: CanvasRenderingContext2D,
  image: Image,
  box: [left: number, top: number, width: number, height: number],
): void {
  const { width, height, pixels } = image;
  let stage = stages.get(context);
  if (stage?.canvas.width !== width || stage.canvas.height !== height)
    stages.set(context, (stage = { canvas: new OffscreenCanvas(width, height) }));
  if (stage.holds !== image) {
    stage.holds = image;
    stage.canvas
      .getContext("2d", { willReadFrequently: true })
      ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  }
  context.drawImage(stage.canvas, ...box);
}
