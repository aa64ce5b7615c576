import type { Lasso, LassoRun as Descent, MainModule } from "#wasm/convex";
import type { Handles } from "../../runtime/wasm.ts";
import { diabetes } from "../data/diabetes.ts";
import { simulateSparse, supportOf } from "../data/sparse.ts";
import { SolverRun } from "../runs.ts";
import type { LassoValues } from "./experiment.ts";

const PATH_POINTS = 81;

function diabetesData(wasm: MainModule) {
  const table = diabetes();
  return { ...wasm.standardised({ ...table, truth: [] }), names: table.names };
}

/** All that does not depend on λ. */
function studyOf(wasm: MainModule, values: LassoValues) {
  const data = values.data === "diabetes" ? diabetesData(wasm) : simulateSparse(wasm, values);
  const lasso = new wasm.Lasso(data.x, data.y);
  const lambdas = lasso.lambdas(PATH_POINTS);
  const path = { lambdas, lasso: lasso.path(lambdas) };
  const validation = wasm.crossValidate(data, lambdas, values.folds, values.data === "diabetes", values.seed);
  // The picture is of the first two features to join.
  const order = [...new Set([...path.lasso.flatMap(supportOf), 0, 1])];
  return { lasso, features: data.names, path, validation, pair: order.slice(0, 2).sort((a, b) => a - b) };
}

/** The paths take longer than a run, and stay the same while λ moves. */
let last: { key: string; study: ReturnType<typeof studyOf> } | undefined;

export class LassoRun extends SolverRun {
  private readonly study;
  private readonly lasso: Lasso;
  private readonly lambda: number;
  private readonly descent: Descent;

  constructor(wasm: MainModule, values: LassoValues, handles: Handles) {
    super();
    const key = JSON.stringify({ ...values, lambda: 0, method: "", steps: 0 });
    if (last?.key !== key) {
      last?.study.lasso.delete();
      last = { key, study: studyOf(wasm, values) };
    }
    this.study = last.study;
    this.lasso = handles.own(this.study.lasso.clone());
    this.lambda = values.lambda ?? this.study.validation.best;
    this.descent = handles.own(new wasm.LassoRun(this.lasso, this.lambda, values.method, values.steps));
    this.solvers.push(this.descent);
  }

  result() {
    const { descent, lasso, lambda } = this;
    const { features, path, validation } = this.study;
    const solution = descent.coefficients();
    const found = { solution, objective: lasso.objective(solution, lambda), support: supportOf(solution) };
    return {
      ...descent.outcome(),
      steps: descent.steps(),
      ...found,
      features,
      lambda,
      largestLambda: lasso.largestLambda(),
      path,
      validation,
    };
  }

  /** Ridge is on its own range of λ, since its penalty has other units. */
  ridge() {
    const lambdas = this.lasso.ridgeLambdas(PATH_POINTS);
    return { lambdas, coefficients: this.lasso.ridgePath(lambdas) };
  }

  /** The plane of two coefficients, with the others as in `end`. */
  plane(end: number[]) {
    const { pair } = this.study;
    const inPlane = (b: number[]) => pair.map((j) => b[j] ?? NaN);
    return {
      pair,
      ellipse: this.lasso.errorContour(end, pair),
      iterates: this.descent.path().map(inPlane),
      end: inPlane(end),
    };
  }

  frame() {
    const { descent, lasso } = this;
    const coefficients = descent.coefficients();
    return {
      step: descent.steps(),
      coefficients,
      gradient: lasso.gradient(coefficients),
      rate: descent.rate(),
    };
  }
}
