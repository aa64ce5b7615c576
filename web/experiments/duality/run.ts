import type { LinearRun, MainModule, Model } from "#wasm/linear";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { MOST_SHOWN, levelLine, namesFrom, openModel, regionOf } from "../linear-program/model-run.ts";
import { simplexResult } from "../linear-program/run.ts";
import { modelText } from "../linear-program/write.ts";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import { short } from "../messages.ts";
import type { DualityValues } from "./experiment.ts";

interface Side {
  model: Model;
  simplex: LinearRun;
  given: number[] | undefined;
}

const plainly = (value: number) => String(Number(value.toPrecision(12)));

export class DualityRun extends SolverRun {
  private readonly sides: [Side, Side];

  constructor(
    private readonly wasm: MainModule,
    values: DualityValues,
    handles: Handles,
  ) {
    super();
    const typed = openModel(wasm, values.model, handles);
    if (typed.hasIntegers())
      throw new InputError("model", "A model with integer variables has no linear dual.");
    const primal = handles.own(typed.withBoundsAsRows());
    const [n = 0, m = 0] = [primal.variableNames(), primal.rowNames()].map(
      (names) => namesFrom(names).length,
    );
    if (m === 0) throw new InputError("model", "It needs a constraint to have a dual.");
    if (Math.max(n, m) > MOST_SHOWN)
      throw new InputError(
        "model",
        `The dual is written out for up to ${MOST_SHOWN} rows and variables. For more, linear-program gives the duals.`,
      );
    const side = (model: Model, name: "point" | "prices", count: number): Side => {
      if (values[name] && values[name].length !== count)
        throw new InputError(name, `Give ${count} numbers, or the word optimum.`);
      const simplex = handles.own(accepted(wasm.openLinearRun(model, { rule: "auto", pivots: [] }, 1e6)));
      simplex.advance(1e6);
      return { model, simplex, given: values[name] };
    };
    this.sides = [side(primal, "point", n), side(handles.own(primal.dual()), "prices", m)];
  }

  /** The top level is the primal's optimum. `gap` is between the objectives at the two points. */
  result() {
    const solved = this.sides.map(({ model, simplex, given }) => {
      const names = { variables: namesFrom(model.variableNames()), constraints: namesFrom(model.rowNames()) };
      const optimum = simplexResult(simplex, names, true);
      return { model, optimum, point: given ?? optimum.solution ?? names.variables.map(() => 0) };
    });
    const [primal, dual] = solved.map(({ model, optimum, point }, k) => ({
      ...optimum,
      model: modelText(model.excerpt(MOST_SHOWN), plainly, true),
      point,
      here: model.standing(point, solved[1 - k]?.point ?? []),
    }));
    if (!primal || !dual) throw new Error("A program has two sides.");
    const difference = Math.abs(dual.here.objective - primal.here.objective);
    const gap = difference <= Math.max(primal.here.rounding, dual.here.rounding) ? 0 : difference;
    const { status, objective, solution, steps } = primal;
    return { status, message: verdict(primal, dual, gap), steps, objective, solution, gap, primal, dual };
  }

  picture(side: 0 | 1, view: Window | undefined, level: number, best: number | undefined) {
    const { model } = this.sides[side];
    const region = regionOf(this.wasm, model, view);
    const excerpt = model.excerpt(MOST_SHOWN);
    if (!region) return { excerpt };
    const optima = best === undefined ? [] : model.cornersAtLevel(region.window, best);
    return {
      excerpt,
      region: { ...region, optima, level: levelLine(this.wasm, model, level, region.window) },
    };
  }
}

interface Standing {
  status: string;
  here: { objective: number; isFeasible: boolean };
  objective?: number;
  isUnique?: boolean;
}

function verdict(primal: Standing, dual: Standing, gap: number): string {
  if (primal.status !== "optimal")
    return `The primal is ${primal.status}, and the dual is ${dual.status}. Neither has an optimum.`;
  const ties = `${primal.isUnique ? "" : " Many plans are optimal."}${dual.isUnique ? "" : " Many sets of prices are optimal."}`;
  const [plan, prices] = [short(primal.here.objective, 7), short(dual.here.objective, 7)];
  if (!primal.here.isFeasible || !dual.here.isFeasible) {
    const culprit = primal.here.isFeasible
      ? "The prices are"
      : dual.here.isFeasible
        ? "The plan is"
        : "The plan and the prices are";
    return `${culprit} not feasible, so ${plan} and ${prices} need not have the optimum, ${short(primal.objective ?? NaN, 7)}, between them.`;
  }
  if (gap === 0)
    return `Both objectives are ${plan}. With no gap, each point proves the other optimal.${ties}`;
  return `Both points are feasible, so the optimum lies between ${plan} and ${prices}. The gap is ${short(gap)}.`;
}
