import type { MainModule, SvmFit } from "#wasm/convex";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import type { SvmValues } from "./experiment.ts";

export class SvmRun extends SolverRun {
  private readonly fit: SvmFit;

  constructor(
    private readonly wasm: MainModule,
    { points, margin, cost }: SvmValues,
  ) {
    super();
    const classes = new Set(points.map(([, , label]) => label).filter((label) => label !== 1));
    if (classes.size > 1 || [...classes].some((label) => label !== 0 && label !== -1))
      throw new InputError("points", "There are two classes: 1, and either 0 or −1.");
    const labels = points.map(([, , label]) => (label === 1 ? 1 : -1));
    this.fit = accepted(
      wasm.fitSvm(
        points.map((point) => point.slice(0, 2)),
        labels,
        margin === "hard" ? Infinity : cost,
      ),
    );
  }

  /** `solution` is the intercept and then the weights. With no solution, there is only the outcome. */
  result() {
    const { outcome, steps, ...fit } = this.fit;
    const found: Partial<typeof fit & { solution: number[] }> =
      outcome.status === "optimal" ? { solution: [fit.intercept, ...fit.weights], ...fit } : {};
    return { ...outcome, steps, ...found };
  }

  /** The lines on which w · x + intercept is −1, 0 and 1. */
  lines(window: Window): number[][][] {
    const { weights, intercept } = this.fit;
    return weights.length === 0
      ? []
      : [-1, 0, 1].map((level) => this.wasm.lineWithin(weights, level - intercept, window));
  }
}
