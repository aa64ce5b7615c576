import type { Boundaries, KktCheck, MainModule, SqpRun } from "#wasm/convex";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import { FormulaRun } from "../runs.ts";
import type { KktValues } from "./experiment.ts";

export class KktRun extends FormulaRun {
  private readonly sqp: SqpRun;

  constructor(
    wasm: MainModule,
    private readonly values: KktValues,
    handles: Handles,
  ) {
    const { formula, constraints, start, maximise, steps } = values;
    super(handles.own(accepted(wasm.openFormula(formula, start.length))));
    this.sqp = handles.own(accepted(wasm.openSqpRun(formula, constraints, start, maximise, steps)));
    this.solvers.push(this.sqp);
    if (values.point) this.check(values.point, 0);
  }

  /** Each constraint is g ≤ 0 or g = 0, with g its left side less its right, or the reverse for ≥. */
  result() {
    const { sqp } = this;
    const outcome = sqp.outcome();
    const path = sqp.path();
    const solution = path.at(-1) ?? [];
    const { objective, values } = sqp.check(solution, 0);
    const isKkt = outcome.status === "optimal" || outcome.status === "converged";
    return {
      ...outcome,
      steps: sqp.steps(),
      solution,
      objective,
      constraints: sqp.constraints(),
      constraintValues: values,
      multipliers: isKkt ? sqp.multipliers() : undefined,
      path,
      atPoint: this.values.point && this.check(this.values.point, 0),
    };
  }

  check(point: number[], reach: number): KktCheck {
    const { length } = this.values.start;
    if (point.length !== length)
      throw new InputError("point", `Give ${length} numbers, as for the start, or the word optimum.`);
    return this.sqp.check(point, reach);
  }

  boundaries(window: Window, veil: number): Boundaries {
    return this.sqp.boundaries(window, veil);
  }
}
