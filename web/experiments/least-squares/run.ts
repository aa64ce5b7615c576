import type { Fit, FitHistory, MainModule, Outcome, Regression, Sample } from "#wasm/smooth";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { FormulaRun } from "../runs.ts";
import { thinned } from "../lists.ts";
import { datasetOf } from "../table/imported.ts";
import type { LeastSquaresValues } from "./experiment.ts";

/** `solution`, `objective` and `meanSquaredError` are the closed form's. The status and `steps` are descent's. */
export interface LeastSquaresResult extends Outcome {
  steps: number;
  solution: number[];
  objective: number;
  meanSquaredError: number;
  points: number;
  rank: number;
  rate: number;
  stabilityLimit: number;
  conditionNumber: number;
  descent: Fit;
  history: FitHistory;
}

const DRAWN_POINTS = 200;

export class LeastSquaresRun extends FormulaRun {
  private readonly sample: Sample;
  /** The features, in a regression on several. */
  private readonly rows: number[][] | undefined;
  private readonly regression: Regression;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: LeastSquaresValues,
    handles: Handles,
  ) {
    super(handles.own(accepted(wasm.openFormula(values.formula, 1))));
    const settings = { ...values, rate: values.rate ?? NaN };
    if (values.imported || values.data === "regression") {
      const { x, y } = values.imported
        ? datasetOf(values.imported, true)
        : wasm.simulateRegression(values.points, values.features, values.noise, values.seed);
      [this.rows, this.sample] = [thinned(x, DRAWN_POINTS), { x: y, y }];
      this.regression = handles.own(accepted(wasm.openRegression(x, y, settings)));
    } else {
      this.sample = wasm.withNoise(
        accepted(wasm.sampleFunction(this.formula, ...values.interval, values.points)),
        values.noise,
        values.seed,
      );
      this.regression = handles.own(
        accepted(wasm.openPolynomialRegression(this.sample, values.degree, settings)),
      );
    }
    this.solvers.push(this.regression);
  }

  result(): LeastSquaresResult {
    const { regression } = this;
    const outcome = regression.outcome();
    const exact = regression.closedForm();
    const points = this.sample.x.length;
    const skipped = this.rows ? 0 : this.values.points - points;
    if (skipped > 0)
      outcome.message += ` The function is undefined at ${skipped} of the points, which are left out.`;
    return {
      ...outcome,
      steps: this.steps(),
      solution: exact.coefficients,
      objective: exact.sumOfSquares,
      meanSquaredError: exact.meanSquaredError,
      points,
      rank: regression.rank(),
      rate: regression.rate(),
      stabilityLimit: regression.stabilityLimit(),
      conditionNumber: regression.conditionNumber(),
      descent: regression.descent(),
      history: regression.descentHistory(),
    };
  }

  /** What does not depend on the step shown, with curves evaluated at `xs`. */
  backdrop(xs: number[]) {
    return {
      sample: { x: thinned(this.sample.x, DRAWN_POINTS), y: thinned(this.sample.y, DRAWN_POINTS) },
      truth: this.wasm.valuesAt(this.formula, xs),
      closedForm: this.predict(this.regression.closedForm().coefficients, xs),
      flow: this.regression.flowHistory(),
    };
  }

  /** The polynomial at `xs`, or in a regression the prediction for each row that is drawn. */
  private predict(coefficients: number[], xs: number[]): number[] {
    return this.rows ? this.wasm.times(this.rows, coefficients) : this.wasm.polynomialAt(coefficients, xs);
  }

  frame(xs: number[]) {
    const descent = this.regression.descent();
    return {
      ...this.regression.frame(),
      descent,
      flow: this.regression.flow(),
      curve: this.predict(descent.coefficients, xs),
    };
  }
}
