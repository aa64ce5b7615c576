import type { MainModule, Sgd, SgdProblem } from "#wasm/models";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { SolverRun } from "../runs.ts";
import type { SgdValues } from "./experiment.ts";

/** Simulating and factoring the data takes longer than a run, and stays the same while a slider moves. */
let lastProblem: { key: string; problem: SgdProblem } | undefined;

const CLOUD = 120;

export class SgdRun extends SolverRun {
  private readonly problem: SgdProblem;
  private readonly sgd: Sgd;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: SgdValues,
    handles: Handles,
  ) {
    super();
    const data = [values.points, values.features, values.noise, values.seed] as const;
    if (lastProblem?.key !== String(data)) {
      lastProblem?.problem.delete();
      lastProblem = { key: String(data), problem: new wasm.SgdProblem(...data) };
    }
    this.problem = handles.own(lastProblem.problem.clone()); // embind counts its clones
    this.sgd = handles.own(accepted(wasm.openSgd(this.problem, values)));
    this.solvers.push(this.sgd);
  }

  /** `excess` is how far the mean squared error, `objective`, is above its least. */
  result() {
    const { sgd, problem } = this;
    const [steps = [], excess = []] = sgd.history();
    return {
      ...sgd.outcome(),
      steps: sgd.steps(),
      solution: sgd.coefficients(),
      objective: problem.leastError() + sgd.excess(),
      excess: sgd.excess(),
      closedForm: problem.best(),
      history: { steps, excess },
    };
  }

  /** The excess after each of the first epochs of descent on all the rows, at the first rate. */
  fullBatch(): number[] {
    const full = accepted(
      this.wasm.openSgd(this.problem, { ...this.values, batch: this.values.points, schedule: "constant" }),
    );
    full.advance(Math.ceil(5e5 / this.values.points));
    const [, excess = []] = full.history();
    full.delete();
    return excess;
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
