import type { Result } from "./experiment.ts";
import type { Imported } from "./table/imported.ts";

export function pairsOf(positions: Float32Array = new Float32Array()): number[][] {
  return Array.from({ length: positions.length / 2 }, (_, i) => [
    positions[2 * i] ?? NaN,
    positions[2 * i + 1] ?? NaN,
  ]);
}

/**
 * A cloud leaves the worker as `positions`, x, y, x, y, … Its public form, `solution`, has an [x, y] for each
 * particle. Making a million small arrays costs more than many steps, so that waits until it is read.
 */
function withSolution(wire: Result & { positions?: Float32Array; runs?: Result[] }): Result {
  const { positions, ...result } = wire;
  if (!positions) return result;
  if (result.runs) result.runs = result.runs.map(withSolution);
  let pairs: number[][] | undefined;
  const get = () => (pairs ??= pairsOf(positions));
  return Object.defineProperty(result, "solution", { enumerable: true, get });
}

/** A run's result as users see it. */
export const publicResult = (result: Result, { imported }: { imported?: Imported }) =>
  withSolution(imported ? { ...result, table: imported.summary } : result);
