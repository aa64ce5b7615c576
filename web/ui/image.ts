import type { Image } from "#wasm/smooth";

interface Stage {
  canvas: OffscreenCanvas;
  holds?: Image;
}

/** For each canvas that is drawn on, its last two. A new one for every frame would keep the garbage collector busy. */
const stages = new WeakMap<object, Stage[]>();

/** Draws pixels from C++, scaled to a box. */
export function drawImage(
  context: CanvasRenderingContext2D,
  image: Image,
  box: [left: number, top: number, width: number, height: number],
): void {
  const { width, height, pixels } = image;
  const known = stages.get(context) ?? [];
  const stage = known.find(({ canvas }) => canvas.width === width && canvas.height === height) ?? {
    canvas: new OffscreenCanvas(width, height),
  };
  stages.set(context, [stage, ...known.filter((other) => other !== stage).slice(0, 1)]);
  if (stage.holds !== image) {
    stage.holds = image;
    stage.canvas
      .getContext("2d", { willReadFrequently: true })
      ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  }
  context.drawImage(stage.canvas, ...box);
}
