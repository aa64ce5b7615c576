import type { Fit, FitHistory, MainModule, Outcome, Regression, Sample } from "#wasm/smooth";
import type { Run } from "../../runtime/engine.ts";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { FormulaRun } from "../formula-run.ts";
import type { LeastSquaresValues } from "./experiment.ts";

/** `solution`, `objective` and `meanSquaredError` are the closed form's. The status and `steps` are descent's. */
export interface LeastSquaresResult extends Outcome {
  steps: number;
  solution: number[];
  objective: number;
  meanSquaredError: number;
  points: number;
  rank: number;
  stabilityLimit: number;
  conditionNumber: number;
  descent: Fit;
  history: FitHistory;
}

const DRAWN_POINTS = 200;

export class LeastSquaresRun extends FormulaRun implements Run {
  private readonly sample: Sample;
  private readonly regression: Regression;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: LeastSquaresValues,
    handles: Handles,
  ) {
    super(handles.own(accepted(wasm.openFormula(values.formula, 1))));
    this.sample = accepted(wasm.sampleFunction(this.formula, ...values.interval, values.points));
    this.regression = handles.own(
      accepted(wasm.openPolynomialRegression(this.sample, values.degree, values)),
    );
  }

  advance(count: number): void {
    this.regression.advance(count);
  }

  steps(): number {
    return this.regression.steps();
  }

  ended(): boolean {
    return this.regression.ended();
  }

  result(): LeastSquaresResult {
    const { regression } = this;
    const outcome = regression.outcome();
    const exact = regression.closedForm();
    const points = this.sample.x.length;
    const skipped = this.values.points - points;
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
      stabilityLimit: regression.stabilityLimit(),
      conditionNumber: regression.conditionNumber(),
      descent: regression.descent(),
      history: regression.descentHistory(),
    };
  }

  /** What does not depend on the step shown, with curves evaluated at `xs`. */
  backdrop(xs: number[]) {
    const stride = Math.ceil(this.sample.x.length / DRAWN_POINTS);
    const thin = (list: number[]) => list.filter((_, i) => i % stride === 0);
    return {
      sample: { x: thin(this.sample.x), y: thin(this.sample.y) },
      truth: this.wasm.valuesAt(this.formula, xs),
      closedForm: this.wasm.polynomialAt(this.regression.closedForm().coefficients, xs),
      flow: this.regression.flowHistory(),
    };
  }

  frame(xs: number[]) {
    const descent = this.regression.descent();
    return {
      ...this.regression.frame(),
      descent,
      flow: this.regression.flow(),
      curve: this.wasm.polynomialAt(descent.coefficients, xs),
    };
  }
}
