import type { BranchAndBound, LinearRun, MainModule, Outcome } from "#wasm/linear";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import type { LinearProgramValues } from "./experiment.ts";
import {
  MOST_SHOWN,
  ModelRun,
  levelLine,
  namesFrom,
  openModel,
  regionOf,
  searchResult,
} from "./model-run.ts";

/** Each list is there only where it applies. docs/models.md says what they mean. */
export interface SimplexResult extends Omit<Outcome, "evidence"> {
  steps: number;
  variables: string[];
  constraints: string[];
  objective?: number;
  solution?: number[];
  activities?: number[];
  slacks?: number[];
  duals?: number[];
  reducedCosts?: number[];
  ray?: number[];
  certificate?: number[];
  rhsRanges?: number[][];
  costRanges?: number[][];
  isUnique?: boolean;
  dualsAreUnique?: boolean;
  solutionIntervals?: number[][];
  dualIntervals?: number[][];
}

/** With integer variables it is branch and bound's, and the simplex method's is in `relaxed`. */
export type LinearProgramResult = SimplexResult & { relaxed?: SimplexResult; bound?: number };

/** Copies the parts that are neither undefined nor empty. */
function fill(
  result: SimplexResult,
  parts: { [Name in keyof SimplexResult]?: SimplexResult[Name] | undefined },
): SimplexResult {
  for (const name in parts) {
    const part: unknown = Reflect.get(parts, name);
    if (Array.isArray(part) ? part.length > 0 : part !== undefined) Reflect.set(result, name, part);
  }
  return result;
}

export function simplexResult(
  run: LinearRun,
  names: Pick<SimplexResult, "variables" | "constraints">,
  hasRanges: boolean,
): SimplexResult {
  const { status, message } = run.outcome();
  const found = run.solution();
  const result = fill({ status, message, steps: run.steps(), ...names }, found);
  if (!result.solution || status === "unbounded") delete result.objective;
  if (status !== "optimal") return result;
  const { solution, duals, remarks, rhsRanges, costRanges } = run.analysis(hasRanges);
  const analysis = {
    rhsRanges,
    costRanges,
    isUnique: solution.isUnique,
    dualsAreUnique: duals.isUnique,
    solutionIntervals: solution.intervals,
    dualIntervals: duals.intervals,
  };
  result.message += remarks;
  result.duals = found.duals;
  return fill(result, analysis);
}

const CURVE_POINTS = 100;

export class LinearProgramRun extends ModelRun {
  private readonly simplex: LinearRun;
  private readonly search: BranchAndBound | undefined;

  constructor(
    wasm: MainModule,
    private readonly values: LinearProgramValues,
    handles: Handles,
  ) {
    super(wasm, openModel(wasm, values.model, handles));
    this.simplex = handles.own(accepted(wasm.openLinearRun(this.model, values, values.steps)));
    if (!values.relax && this.model.hasIntegers())
      this.search = handles.own(
        new wasm.BranchAndBound(this.model, { ...values, order: "auto", branching: "auto" }),
      );
  }

  override advance(count: number): void {
    (this.simplex.ended() ? this.search : this.simplex)?.advance(count);
  }

  override steps(): number {
    return this.simplex.steps();
  }

  override ended(): boolean {
    return this.simplex.ended() && (this.search?.ended() ?? true);
  }

  result(): LinearProgramResult {
    const names = {
      variables: namesFrom(this.model.variableNames()),
      constraints: namesFrom(this.model.rowNames()),
    };
    const { ranges } = this.values;
    const relaxed = simplexResult(
      this.simplex,
      names,
      ranges === "auto" ? names.constraints.length <= MOST_SHOWN : ranges === "true",
    );
    return this.search
      ? { ...searchResult(this.search, this.model), steps: relaxed.steps, ...names, relaxed }
      : relaxed;
  }

  /** The step on show. */
  frame() {
    const { simplex } = this;
    const isSmall = simplex.hasTableau();
    return {
      step: simplex.steps(),
      message: simplex.outcome().message,
      tableau: isSmall ? simplex.tableau() : undefined,
      entered: simplex.entered(),
    };
  }

  /** The line of equal objective goes through the vertex of this step. */
  picture(view: Window | undefined, step: number) {
    const { wasm, model, simplex } = this;
    const region = regionOf(wasm, model, view);
    if (!region) return undefined;
    const { solution, objective } = simplex.solution();
    const path = simplex.path();
    const vertex = path[step] ?? solution;
    const level = vertex.length > 0 ? levelLine(wasm, model, model.objectiveAt(vertex), region.window) : [];
    const optima =
      simplex.outcome().status === "optimal" ? model.cornersAtLevel(region.window, objective) : [];
    return { ...region, path, level, optima };
  }

  /** The optimal objective against one row's right-hand side, around its value and over its range. */
  response(row: number, ranges: number[][] | undefined) {
    const range = ranges?.[row];
    if (!range) return undefined;
    const side = this.simplex.rightHandSide(row);
    const ends = range.filter(Number.isFinite);
    const reach =
      Math.min(
        Math.max(Math.abs(side), ...ends.map((end) => 1.3 * Math.abs(end - side))),
        5 * Math.abs(side) || 5,
      ) || 1;
    const from = side > 0 ? Math.max(side - reach, Math.min(0, ...ends)) : side - reach;
    const even = Array.from(
      { length: CURVE_POINTS + 1 },
      (_, k) => from + ((side + reach - from) * k) / CURVE_POINTS,
    );
    const sides = [...even, side, ...ends.filter((end) => Math.abs(end - side) < reach)].sort(
      (a, b) => a - b,
    );
    return { row, side, range, sides, objectives: this.simplex.objectiveAgainst(row, sides) };
  }
}
