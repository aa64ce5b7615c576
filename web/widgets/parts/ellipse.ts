import type { Pair } from "../../experiments/parameters.ts";
import { across } from "../../ui/axis.ts";

/** The outline of a normal distribution in the plane, at `reach` standard deviations. */
export function ellipseOf(
  [x = 0, y = 0]: number[],
  [wide = 0, tall = 0]: number[],
  correlation: number,
  reach = 2,
): Pair[] {
  const lag = Math.acos(correlation);
  return across([0, 2 * Math.PI], 72).map((angle) => [
    x + reach * wide * Math.cos(angle),
    y + reach * tall * Math.cos(angle - lag),
  ]);
}
