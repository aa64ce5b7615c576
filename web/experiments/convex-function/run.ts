import type { MainModule, Violation } from "#wasm/calculus";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { withCommas } from "../parameters.ts";
import { FormulaRun } from "../runs.ts";
import { evaluated, short } from "../messages.ts";
import type { ConvexFunctionValues } from "./experiment.ts";

function describe({ from, to, x, excess }: Violation): string {
  const fault = Number.isFinite(excess) ? `${short(excess)} above` : "undefined or infinite under";
  return `at ${short(x)} the function is ${fault} the chord from ${short(from)} to ${short(to)}`;
}

const withoutInfinity = (violation?: Violation) =>
  violation && { ...violation, excess: Number.isFinite(violation.excess) ? violation.excess : undefined };

export class ConvexFunctionRun extends FormulaRun {
  constructor(
    private readonly wasm: MainModule,
    private readonly values: ConvexFunctionValues,
    handles: Handles,
  ) {
    super(handles.own(accepted(wasm.openFormula(values.formula, 1))));
  }

  /** There is no `convex: true`: a hunt can only ever refute. */
  result() {
    const { chords, counterexample: hunted } = this.wasm.huntForCounterexample(
      this.formula,
      ...this.values.interval,
    );
    const own = this.wasm.checkChord(this.formula, ...this.values.chord);
    const counterexample = own ?? hunted;
    const message = counterexample
      ? `Not convex: ${describe(counterexample)}.`
      : chords > 0
        ? `No counterexample among ${withCommas(chords)} chords in this interval. That is not a proof.`
        : "The function is not defined in this interval.";
    return {
      ...evaluated(message),
      chords,
      chordFails: own !== undefined,
      counterexample: withoutInfinity(counterexample),
    };
  }

  curves(xs: number[]) {
    const { chord } = this.values;
    return {
      ...this.wasm.derivativesAt(this.formula, xs),
      tangent: this.wasm.taylorPolynomial(this.formula, chord[0], 1, xs),
      onChord: this.wasm.readChord(this.formula, ...chord),
    };
  }
}
