import type { MainModule } from "#wasm/models";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { FormulaRun, evaluated, short } from "../runs.ts";
import type { TaylorValues } from "./experiment.ts";

const DIFFERENCE_STEPS = Array.from({ length: 61 }, (_, i) => 10 ** (-i / 4));

export class TaylorRun extends FormulaRun {
  constructor(
    private readonly wasm: MainModule,
    private readonly values: TaylorValues,
    handles: Handles,
  ) {
    super(handles.own(accepted(wasm.openFormula(values.formula, 1))));
  }

  result() {
    const { point, interval } = this.values;
    const here = this.wasm.derivativesAt(this.formula, [point]);
    const [value = NaN, slope = NaN, curvature = NaN] = [here.value[0], here.slope[0], here.curvature[0]];
    const criticalPoints = this.wasm.criticalPoints(this.formula, ...interval);
    const isSmooth = Number.isFinite(value + slope + curvature);
    const trend = slope === 0 ? "is level" : slope > 0 ? "rises" : "falls";
    const bend = curvature === 0 ? "" : ` and curves ${curvature > 0 ? "up" : "down"}`;
    const local = isSmooth
      ? `At ${short(point)} the function ${trend}${bend}.`
      : `At ${short(point)} the function or a derivative is undefined.`;
    const found = `The search found ${criticalPoints.length} critical ${criticalPoints.length === 1 ? "point" : "points"} in the interval.`;
    return {
      ...evaluated(`${local} ${found}`),
      ...(isSmooth && { objective: value, slope, curvature }),
      criticalPoints,
    };
  }

  curves(xs: number[]) {
    const { wasm, formula } = this;
    const { point } = this.values;
    const [forward = [], central = []] = wasm.differenceErrors(formula, point, DIFFERENCE_STEPS);
    return {
      ...wasm.derivativesAt(formula, xs),
      tangent: wasm.taylorPolynomial(formula, point, 1, xs),
      parabola: wasm.taylorPolynomial(formula, point, 2, xs),
      differences: { steps: DIFFERENCE_STEPS, forward, central },
    };
  }
}
