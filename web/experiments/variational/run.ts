import type { ContourStyle, Contours, DensityModel, MainModule, Variational } from "#wasm/variational";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import { cache } from "../cache.ts";
import type { VariationalValues } from "./experiment.ts";

const HISTORY_ROWS = 30;

/** A model may take a survey, and stays the same while the method's settings change. */
const models = cache<{ model: DensityModel; mathML: string }>(({ model }) => model.delete());

function modelOf(wasm: MainModule, values: VariationalValues, handles: Handles) {
  const { model: kind, points, seed, heads, tails, correlation, formula, start } = values;
  const { model, mathML } = models(
    [kind, points, seed, heads, tails, correlation, formula, start.length],
    () => {
      if (kind === "typed") {
        const typed = handles.own(accepted(wasm.openFormula(formula, start.length)));
        return { model: accepted(wasm.typedModel(typed)), mathML: typed.mathML() };
      }
      const covariance = [
        [1, correlation],
        [correlation, 1],
      ];
      const builtIn = {
        mean: () => wasm.normalMeanModel(wasm.normalData(points, 5, 1, seed), 1, 0, 1),
        coin: () => wasm.betaLogitModel(heads + 1, tails + 1),
        normal: () => wasm.normalModel([1, -1], covariance),
      };
      return { model: builtIn[kind](), mathML: "" };
    },
  );
  return { model: handles.own(model.clone()), mathML };
}

export class VariationalRun extends SolverRun {
  private readonly model: DensityModel;
  private readonly mathML: string;
  private readonly solver: Variational;

  constructor(
    private readonly wasm: MainModule,
    values: VariationalValues,
    handles: Handles,
  ) {
    super();
    ({ model: this.model, mathML: this.mathML } = modelOf(wasm, values, handles));
    const settings = {
      ...values,
      isFullRank: values.family === "full",
      isForward: values.direction === "forward",
      usesAdam: values.method === "adam",
    };
    this.solver = handles.own(accepted(wasm.openVariational(this.model, settings, values.steps)));
    this.solvers.push(this.solver);
  }

  /** `history` has rows of a step, the ELBO, the KL, q's mean and its standard deviations. */
  result() {
    const { solver, model } = this;
    const [q, outcome] = [solver.current(), solver.outcome()];
    const { mean, sd, correlation } = model.moments() ?? {};
    return {
      ...outcome,
      steps: solver.steps(),
      objective: q.elbo,
      solution: q.mean,
      q,
      best: outcome.status === "no-optimum" ? undefined : solver.best(),
      exact: mean && sd && { mean, sd, correlation: correlation ?? 0, logEvidence: model.logEvidence() },
      stabilityLimit: solver.stabilityLimit() || undefined,
      history: solver.history(HISTORY_ROWS),
    };
  }

  backdrop() {
    return { bulk: this.model.bulk(), mathML: this.mathML };
  }

  frame() {
    const { solver } = this;
    return {
      step: solver.steps(),
      q: solver.current(),
      draws: solver.draws().slice(0, 200),
      gradient: solver.gradient(),
    };
  }

  /** Of one variable: p's density, and then that of each normal. */
  densities(xs: number[], normals: { mean: number[]; sd: number[] }[]): number[][] {
    const others = normals.map(({ mean, sd: [sd = 1] }) => {
      const normal = this.wasm.normalModel(mean, [[sd * sd]]);
      const heights = normal.densityAt(xs);
      normal.delete();
      return heights;
    });
    return [this.model.densityAt(xs), ...others];
  }

  contours(window: Window, side: number, style: ContourStyle): Contours {
    return this.model.contours(window, side, style);
  }
}
