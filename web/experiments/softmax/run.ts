import type { ContourStyle, Contours, MainModule } from "#wasm/linear";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { SolverRun } from "../runs.ts";
import { short } from "../messages.ts";
import type { SoftmaxValues } from "./experiment.ts";

export class SoftmaxRun extends SolverRun {
  constructor(
    private readonly wasm: MainModule,
    private readonly values: SoftmaxValues,
    private readonly handles: Handles,
  ) {
    super();
  }

  result() {
    const { shares, objective, expectedValue, entropy } = this.wasm.softmax(
      this.values.values,
      this.values.temperature,
    );
    const message = `Optimal: the expected cost is ${short(expectedValue)} and the entropy ${short(entropy)}, so the objective is ${short(objective)}. The cheapest choice has a share of ${short(Math.max(...shares), 3)}.`;
    return { status: "optimal", message, steps: 0, solution: shares, objective, expectedValue, entropy };
  }

  /** The shares at each temperature. */
  path(temperatures: number[]): number[][] {
    return temperatures.map((temperature) => this.wasm.softmax(this.values.values, temperature).shares);
  }

  /** The objective, for three choices. */
  shade(side: number, style: ContourStyle): Contours {
    const { values, temperature } = this.values;
    const terms = values.map((value, i) => `(${value}) x${i + 1} + ${temperature} x${i + 1} log(x${i + 1})`);
    return this.wasm.shadeSimplex(
      this.handles.own(accepted(this.wasm.openFormula(terms.join("+"), 3))),
      side,
      style,
    );
  }
}
