import type { MainModule, Sgd, SgdProblem } from "#wasm/models";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { SolverRun } from "../runs.ts";
import { cache } from "../cache.ts";
import { scaledTable } from "../table/scaled.ts";
import { type SgdValues, withRows } from "./experiment.ts";

const studies = cache<ReturnType<typeof studyOf>>(({ problem }) => problem.delete());

function studyOf(wasm: MainModule, { imported, points, features, noise, seed }: SgdValues) {
  if (!imported)
    return { problem: new wasm.SgdProblem(points, features, noise, seed), raw: (b: number[]) => b };
  const { data, raw } = scaledTable(wasm, imported, { hasIntercept: true });
  return { problem: new wasm.SgdProblem(data), raw };
}

const CLOUD = 120;

export class SgdRun extends SolverRun {
  private readonly problem: SgdProblem;
  private readonly sgd: Sgd;
  private readonly values: SgdValues;
  private readonly raw;

  constructor(wasm: MainModule, values: SgdValues, handles: Handles) {
    super();
    const { imported, points, features, noise, seed } = values;
    const study = studies(imported?.id ?? [points, features, noise, seed], () => studyOf(wasm, values));
    this.raw = study.raw;
    this.problem = handles.own(study.problem.clone()); // embind counts its clones
    this.values = withRows(values);
    this.sgd = handles.own(accepted(wasm.openSgd(this.problem, this.values)));
    this.solvers.push(this.sgd);
  }

  /** `excess` is how far the mean squared error, `objective`, is above its least. */
  result() {
    const { sgd, problem } = this;
    const [steps = [], excess = []] = sgd.history();
    return {
      ...sgd.outcome(),
      steps: sgd.steps(),
      solution: this.raw(sgd.coefficients()),
      objective: problem.leastError() + sgd.excess(),
      excess: sgd.excess(),
      closedForm: this.raw(problem.best()),
      history: { steps, excess },
    };
  }

  /** The excess after each epoch of descent on all the rows, at the first rate. */
  fullBatch(): number[] {
    return this.problem.fullDescent(this.values.rate, this.values.epochs);
  }

  frame() {
    const { sgd, values } = this;
    const [full = [], ...batches] = sgd.gradients(
      Math.max(10, Math.min(CLOUD, Math.floor(4e4 / values.batch))),
    );
    return {
      step: sgd.steps(),
      rate: sgd.rate(),
      excess: sgd.excess(),
      coefficients: sgd.coefficients(),
      full,
      batches,
    };
  }
}
