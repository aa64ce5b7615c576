import type { MainModule } from "#wasm/linear";
import { type Imported, datasetOf } from "./imported.ts";

export type Scaler = Pick<MainModule, "unitsOf" | "inUnits" | "rawCoefficients">;

/** A table with each feature at mean 0 and standard deviation 1, and the way back to its own units. */
export function scaledTable(
  wasm: Scaler,
  imported: Imported,
  { centresTarget = true, hasIntercept = false } = {},
) {
  const raw = datasetOf(imported);
  const found = wasm.unitsOf(raw, Math.sqrt(raw.y.length));
  const units = centresTarget ? found : { ...found, level: 0 };
  const data = wasm.inUnits(raw, units);
  if (hasIntercept) for (const row of data.x) row.unshift(1);
  return {
    data,
    units,
    raw: (interceptAndSlopes: number[]) => wasm.rawCoefficients(interceptAndSlopes, units),
  };
}
