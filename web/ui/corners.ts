import type { Pair } from "../experiments/parameters.ts";

/** Canvases misdraw lines that end far outside them. */
export const FAR = 1e4;
export const isNear = (x: number, y: number) => Math.abs(x) < FAR && Math.abs(y) < FAR;

const SHORTEST_STEP = 1.5;
const WIDEST_STRAY = 0.15;

/**
 * The pixels at which a line visibly turns, since a stroke costs by the corner. A point is passed over if it is
 * next to the last, or if the line runs straight on through it (Reumann and Witkam's rule). Gaps are kept.
 */
export function cornersOf(count: number, xAt: (i: number) => number, yAt: (i: number) => number): Pair[] {
  const corners: Pair[] = [];
  let [lastX, lastY, fromX, fromY, alongX, alongY] = [NaN, NaN, NaN, NaN, NaN, NaN];
  for (let i = 0; i < count; i++) {
    const x = xAt(i);
    const y = yAt(i);
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < SHORTEST_STEP && i + 1 < count) continue;
    const stray = Math.abs((x - fromX) * alongY - (y - fromY) * alongX);
    const gain = (x - lastX) * alongX + (y - lastY) * alongY;
    if (stray < WIDEST_STRAY && gain > 0 && isNear(x, y)) {
      corners.pop();
    } else {
      const length = Math.hypot(x - lastX, y - lastY);
      [fromX, fromY, alongX, alongY] = [lastX, lastY, (x - lastX) / length, (y - lastY) / length];
    }
    corners.push([x, y]);
    lastX = x;
    lastY = y;
  }
  return corners;
}
