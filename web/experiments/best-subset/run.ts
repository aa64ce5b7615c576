import type { BranchAndBound, MainModule, SubsetRun } from "#wasm/linear";
import type { Handles } from "../../runtime/wasm.ts";
import { simulateSparse, supportOf } from "../data/sparse.ts";
import { SolverRun } from "../runs.ts";
import { cache } from "../cache.ts";
import { short } from "../messages.ts";
import { scaledTable } from "../table/scaled.ts";
import type { BestSubsetValues } from "./experiment.ts";

/** A table's fits have an intercept, which is not one of the k. `full` is the data with its column. */
function studyOf(wasm: MainModule, values: BestSubsetValues) {
  if (!values.imported) {
    const data = simulateSparse(wasm, values);
    return { data, full: data, names: data.names, unit: 1, exempt: 0, raw: (b: number[]) => b };
  }
  const { data, units, raw } = scaledTable(wasm, values.imported);
  const full = { ...data, x: data.x.map((row) => [1, ...row]) };
  return { data, full, names: values.imported.summary.features, unit: units.spread, exempt: 1, raw };
}

const studies = cache<ReturnType<typeof studyOf>>();

export class BestSubsetRun extends SolverRun {
  private readonly study;
  private readonly search: SubsetRun | BranchAndBound;
  private lasso: number[] | undefined;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: BestSubsetValues,
    handles: Handles,
  ) {
    super();
    this.study = studies({ ...values, size: 0, loss: "" }, () => studyOf(wasm, values));
    const { data, full, unit, exempt } = this.study;
    const asProgram = () =>
      handles.own(wasm.absoluteSubsetModel(full, values.size, values["big-m"] * unit, exempt));
    this.search = handles.own(
      values.loss === "squared"
        ? new wasm.SubsetRun(data, values.size, values.nodes, values.seconds)
        : new wasm.BranchAndBound(asProgram(), { ...values, order: "auto", branching: "pseudocost" }),
    );
    this.solvers.push(this.search);
  }

  /** `lasso` is the last on its path with at most as many features, and its `objective` is under the same loss. */
  result() {
    const { wasm, search, values } = this;
    const { data, full, names, unit, exempt, raw } = this.study;
    const isAbsolute = values.loss === "absolute";
    const fitOf = (scaled: number[], intercept = 0) => {
      const all = exempt ? [intercept, ...scaled] : scaled;
      return {
        solution: raw(all),
        scaled,
        objective: wasm.residualSum(full, all, isAbsolute),
        support: supportOf(scaled),
      };
    };
    const incumbent = search.incumbent();
    const [switches, first] = isAbsolute ? [incumbent.slice(-names.length), exempt] : [[], 0];
    const best = fitOf(
      names.map((_, j) => (switches[j] === 0 ? 0 : (incumbent[first + j] ?? 0))),
      isAbsolute ? incumbent[0] : 0,
    );
    const bigM = values["big-m"] * unit;
    const binding = names.filter((_, j) => isAbsolute && Math.abs(best.scaled[j] ?? 0) >= bigM * (1 - 1e-9));
    const outcome = search.outcome();
    if (binding.length > 0)
      outcome.message += ` But M = ${short(values["big-m"])} binds for ${binding.join(", ")}, so this may not be the best subset. Raise M.`;
    this.lasso ??= wasm.lassoWithAtMost(data, values.size);
    return {
      ...outcome,
      steps: search.steps(),
      ...best,
      bound: Math.max(search.bound(), 0),
      bigM,
      bigMBinds: binding.length > 0,
      truth: data.truth,
      lasso: fitOf(this.lasso),
    };
  }
}
