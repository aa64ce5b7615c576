// What the widgets for a function of one variable share.
import type { Derivatives } from "#wasm/calculus";
import type { Pair } from "../../experiments/parameters.ts";
import type { Run } from "../../runtime/engine.ts";
import type { RemoteRun } from "../../runtime/remote-run.ts";
import { across, extent } from "../../ui/axis.ts";
import type { Sheet } from "../../ui/files.ts";

interface GraphRun<Result, Curves> extends Run {
  result(): Result;
  mathML(): string;
  curves(xs: number[]): Curves;
}

/** A run's result, its typeset formula, and its curves across the interval. */
export async function graphOf<Result, Curves>(run: RemoteRun<GraphRun<Result, Curves>>, interval: Pair) {
  const xs = across(interval, 300);
  const [result, mathML, curves] = await Promise.all([
    run.call("result"),
    run.call("mathML"),
    run.call("curves", xs),
  ]);
  return { result, mathML, xs, curves };
}

/** The range of the values, without the few that shoot off at a pole. */
export function heightsOf(...lists: number[][]): Pair {
  const sorted = lists
    .flat()
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const bulk = sorted.slice(Math.floor(0.04 * sorted.length), Math.ceil(0.96 * sorted.length));
  const spanOf = (values: number[]) => (values.at(-1) ?? 0) - (values[0] ?? 0);
  return extent([spanOf(sorted) > 4 * spanOf(bulk) ? bulk : sorted], { room: 0.15 });
}

/** Lifts the pen where a curve leaps from above the picture to below it. */
export function unjoined(ys: number[], [low, high]: Pair): number[] {
  const side = (y = NaN) => Number(y > high) - Number(y < low);
  return ys.map((y, i) => (side(y) * side(ys[i - 1]) < 0 ? NaN : y));
}

export function derivativeSheet(xs: number[], { value, slope, curvature }: Derivatives): Sheet {
  return {
    columns: ["x", "f", "first_derivative", "second_derivative"],
    rows: xs.map((x, i) => [x, value[i] ?? NaN, slope[i] ?? NaN, curvature[i] ?? NaN]),
  };
}
