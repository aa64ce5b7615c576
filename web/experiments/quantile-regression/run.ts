import type { MainModule, QuantileFit } from "#wasm/linear";
import { engel } from "../data/engel.ts";
import { SolverRun } from "../runs.ts";
import { thinned } from "../lists.ts";
import { counted, short } from "../messages.ts";
import { datasetOf } from "../table/imported.ts";
import type { QuantileRegressionValues } from "./experiment.ts";

const TRUTH = [1.5, -2, 3, 0.5, -1];
const MOST_DRAWN = 2000;

function dataOf(wasm: MainModule, { data, points, outlier, seed, imported }: QuantileRegressionValues) {
  if (imported) return datasetOf(imported, true);
  if (data === "simulated") {
    const { x, y, truth } = wasm.simulateLinear(50, TRUTH, 0.5, 0, seed);
    return { x, y: y.with(0, outlier), truth };
  }
  const table =
    data === "engel"
      ? engel()
      : { x: points.map((point) => point.slice(0, 1)), y: points.map((point) => point[1] ?? NaN) };
  return { x: table.x.map((row) => [1, ...row]), y: table.y, truth: [] };
}

export class QuantileRegressionRun extends SolverRun {
  private readonly data;
  private readonly fit: QuantileFit;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: QuantileRegressionValues,
  ) {
    super();
    this.data = dataOf(wasm, values);
    this.fit = wasm.fitQuantile(this.data.x, this.data.y, values.tau);
  }

  /** An intercept comes first in `solution`. `objective` is the summed check loss. */
  result() {
    const { coefficients, loss, residuals, isUnique, pivots } = this.fit;
    const [below = 0, on = 0, above = 0] = [-1, 0, 1].map(
      (sign) => residuals.filter((r) => Math.sign(r) === sign).length,
    );
    const tie = isUnique ? "" : ` Other coefficients ${isUnique === undefined ? "may " : ""}do as well.`;
    const imbalance =
      this.data.truth.length > 0 ? " This fit has no intercept, so the share below need not be τ." : "";
    return {
      status: "optimal",
      message: `Optimal: the check loss is ${short(loss, 6)}. The fit passes through ${counted(on, "point")}, with ${below} below and ${above} above.${tie}${imbalance}`,
      steps: pivots,
      solution: coefficients,
      objective: loss,
      isUnique,
      counts: { below, on, above },
      leastSquares: this.wasm.fitLeastSquares(this.data.x, this.data.y),
      truth: this.data.truth,
    };
  }

  /** The rows that are drawn: the one feature or else the fit, the response, the residual and its loss. */
  rows() {
    const thin = <T>(list: T[]) => thinned(list, MOST_DRAWN);
    const x = thin(this.data.x);
    const residuals = thin(this.fit.residuals);
    const losses = this.wasm.checkLosses(residuals, this.values.tau);
    const reach = 1.15 * Math.max(...residuals.map(Math.abs)) || 1;
    const curve = {
      residuals: [-reach, 0, reach],
      losses: this.wasm.checkLosses([-reach, 0, reach], this.values.tau),
    };
    return {
      xs:
        x[0]?.length === 2
          ? x.map(([, feature = NaN]) => feature)
          : this.wasm.times(x, this.fit.coefficients),
      ys: thin(this.data.y),
      residuals,
      losses,
      curve,
    };
  }
}
