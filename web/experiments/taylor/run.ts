import type { MainModule } from "#wasm/calculus";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { FormulaRun } from "../runs.ts";
import { evaluated, short } from "../messages.ts";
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
    const survey = this.wasm.surveyOf(this.formula, point, ...interval);
    const { criticalPoints } = survey;
    const isSmooth = Number.isFinite(value + slope + curvature) && !this.formula.hasKinkAt([point]);
    const { rise, bend } = survey.trend;
    const trend = rise === 0 ? "is level" : rise > 0 ? "rises" : "falls";
    const curving = bend === 0 ? "" : ` and curves ${bend > 0 ? "up" : "down"}`;
    const local = `At ${short(point)} ${isSmooth ? `the function ${trend}${curving}` : "the formula is undefined or switches branch, so it may have no derivatives"}.`;
    const stretch = survey.hasLevelStretch ? ", and a level stretch, all of which is critical" : "";
    const found = `The search found ${criticalPoints.length} critical ${criticalPoints.length === 1 ? "point" : "points"} in the interval${stretch}.`;
    return {
      ...evaluated(`${local} ${found}`),
      ...(Number.isFinite(value) && { objective: value }),
      ...(isSmooth && { slope, curvature }),
      criticalPoints,
    };
  }

  curves(xs: number[]) {
    const { wasm, formula } = this;
    const { point } = this.values;
    const approximation = (degree: number) =>
      formula.hasKinkAt([point]) ? [] : wasm.taylorPolynomial(formula, point, degree, xs);
    const [forward = [], central = []] = wasm.differenceErrors(formula, point, DIFFERENCE_STEPS);
    return {
      ...wasm.derivativesAt(formula, xs),
      tangent: approximation(1),
      parabola: approximation(2),
      differences: { steps: DIFFERENCE_STEPS, forward, central },
    };
  }
}
