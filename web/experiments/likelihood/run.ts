import type { Likelihood, MainModule } from "#wasm/models";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { SolverRun } from "../runs.ts";
import { type LikelihoodValues, withObservations } from "./experiment.ts";

export class LikelihoodRun extends SolverRun {
  private readonly likelihood: Likelihood;

  constructor(
    wasm: MainModule,
    private readonly values: LikelihoodValues,
    handles: Handles,
  ) {
    super();
    const { model, heads, tails, data } = withObservations(values);
    this.likelihood = handles.own(
      accepted(wasm.openLikelihood(model, model === "bernoulli" ? [heads, tails] : data)),
    );
  }

  /** `objective` is the log-likelihood at the estimate, and `atPoint` is at the guess, where it is finite. */
  result() {
    const [solution, standardError] = [this.likelihood.estimate(), this.likelihood.standardError()];
    const {
      logLikelihood: [objective = NaN, value = NaN],
      slope: [, slope = NaN],
      share: [, share = NaN],
    } = this.curves([solution[0] ?? NaN, this.values.point]);
    return {
      ...this.likelihood.outcome(),
      steps: 0,
      solution,
      ...(standardError > 0 && { standardError }), // at an edge, the curvature gives none

      ...(Number.isFinite(objective) && { objective }),
      ...(Number.isFinite(value + slope) && { atPoint: { logLikelihood: value, slope, share } }),
    };
  }

  curves(ts: number[]) {
    const [logLikelihood = [], slope = [], share = []] = this.likelihood.curves(ts);
    return { logLikelihood, slope, share };
  }
}
