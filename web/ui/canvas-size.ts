import type { Pair } from "../experiments/parameters.ts";

const sizes = new WeakMap<Element, Pair>();

const measured = (element: Element): Pair => [element.clientWidth, element.clientHeight];

const watcher = new ResizeObserver((entries) => {
  const roots = new Set<Node>();
  for (const { target } of entries) {
    const size = measured(target);
    if (size[0] > 0 && String(size) !== String(sizes.get(target))) roots.add(target.getRootNode());
    sizes.set(target, size);
  }
  for (const root of roots) root.dispatchEvent(new Event("resize"));
});

/**
 * In CSS pixels, as of the last layout: to ask the canvas would lay the page out again in every drawing. If the
 * next layout changes it, the canvas's root has a `resize` event before anything is painted.
 */
export function sizeOf(canvas: HTMLCanvasElement): Pair {
  const known = sizes.get(canvas);
  if (!known) watcher.observe(canvas);
  const size = known?.[0] ? known : measured(canvas);
  sizes.set(canvas, size);
  return size;
}
