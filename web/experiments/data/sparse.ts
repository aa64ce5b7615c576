// The data of the widgets that select features.
import type { Dataset, MainModule } from "#wasm/linear";
import { noise, seed } from "../common-parameters.ts";
import type { ValuesOf } from "../experiment.ts";
import { integer, real } from "../parameters.ts";

export const simulation = {
  points: integer({
    label: "Rows",
    about: "Of the simulated data.",
    default: "50",
    min: 10,
    max: 10_000,
    slider: { min: 10, max: 200, step: 1 },
  }),
  features: integer({
    label: "Features",
    about: "Of the simulated data. The true coefficients are 5, −4, 3, −2, 1 and then zeros.",
    default: "20",
    min: 2,
    max: 100,
    slider: { min: 2, max: 40, step: 1 },
  }),
  noise: noise("0.5"),
  correlation: real({
    label: "Correlation",
    about: "Between neighbouring simulated features.",
    default: "0",
    min: -0.999,
    max: 0.999,
    slider: { min: -0.95, max: 0.95, step: 0.05 },
  }),
  seed,
};

export function simulateSparse(
  wasm: Pick<MainModule, "simulateLinear">,
  values: ValuesOf<typeof simulation>,
): Dataset & { names: string[] } {
  const truth = Array.from({ length: values.features }, (_, j) => [5, -4, 3, -2, 1][j] ?? 0);
  return {
    ...wasm.simulateLinear(values.points, truth, values.noise, values.correlation, values.seed),
    names: truth.map((_, j) => `x${j + 1}`),
  };
}

export const supportOf = (coefficients: number[]) =>
  coefficients.flatMap((value, j) => (value === 0 ? [] : [j]));
