import type { Lasso, LassoRun as Descent, MainModule } from "#wasm/convex";
import type { Handles } from "../../runtime/wasm.ts";
import { diabetes } from "../data/diabetes.ts";
import { simulateSparse, supportOf } from "../data/sparse.ts";
import { SolverRun } from "../runs.ts";
import { cache } from "../cache.ts";
import { datasetOf } from "../table/imported.ts";
import type { LassoValues } from "./experiment.ts";

const PATH_POINTS = 81;

/** Real data are centred, and each feature scaled to length 1. */
function dataOf(wasm: MainModule, values: LassoValues) {
  const { imported } = values;
  if (!imported && values.data === "simulated") return { ...simulateSparse(wasm, values), units: undefined };
  const table = imported
    ? { ...datasetOf(imported), names: imported.summary.features }
    : { ...diabetes(), truth: [] };
  const units = wasm.unitsOf(table, 1);
  return { ...wasm.inUnits(table, units), names: table.names, units };
}

/** All that does not depend on λ. */
function studyOf(wasm: MainModule, values: LassoValues) {
  const data = dataOf(wasm, values);
  const { units } = data;
  const raw = (b: number[]) => (values.imported && units ? wasm.rawCoefficients([0, ...b], units) : b);
  const lasso = new wasm.Lasso(data.x, data.y);
  const lambdas = lasso.lambdas(PATH_POINTS);
  const path = { lambdas, lasso: lasso.path(lambdas) };
  const validation = wasm.crossValidate(
    data,
    lambdas,
    Math.min(values.folds, data.y.length),
    units !== undefined,
    values.seed,
  );
  // The picture is of the first two features to join.
  const order = [...new Set([...path.lasso.flatMap(supportOf), 0, 1])];
  return {
    lasso,
    raw,
    features: data.names,
    path,
    validation,
    pair: order.slice(0, 2).sort((a, b) => a - b),
  };
}

/** The paths take longer than a run, and stay the same while λ moves. */
const studies = cache<ReturnType<typeof studyOf>>(({ lasso }) => lasso.delete());

export class LassoRun extends SolverRun {
  private readonly study;
  private readonly lasso: Lasso;
  private readonly lambda: number;
  private readonly descent: Descent;

  constructor(wasm: MainModule, values: LassoValues, handles: Handles) {
    super();
    this.study = studies({ ...values, lambda: 0, method: "", steps: 0 }, () => studyOf(wasm, values));
    this.lasso = handles.own(this.study.lasso.clone());
    this.lambda = values.lambda ?? this.study.validation.best;
    this.descent = handles.own(new wasm.LassoRun(this.lasso, this.lambda, values.method, values.steps));
    this.solvers.push(this.descent);
  }

  result() {
    const { descent, lasso, lambda } = this;
    const { features, path, validation } = this.study;
    const scaled = descent.coefficients();
    const found = {
      solution: this.study.raw(scaled),
      scaled,
      objective: lasso.objective(scaled, lambda),
      support: supportOf(scaled),
    };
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
