import type { BranchAndBound, MainModule, SubsetRun } from "#wasm/linear";
import type { Handles } from "../../runtime/wasm.ts";
import { simulateSparse, supportOf } from "../data/sparse.ts";
import { SolverRun, short } from "../runs.ts";
import type { BestSubsetValues } from "./experiment.ts";

export class BestSubsetRun extends SolverRun {
  private readonly data;
  private readonly search: SubsetRun | BranchAndBound;
  private lasso: number[] | undefined;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: BestSubsetValues,
    handles: Handles,
  ) {
    super();
    this.data = simulateSparse(wasm, values);
    const asProgram = () => handles.own(wasm.absoluteSubsetModel(this.data, values.size, values["big-m"]));
    this.search = handles.own(
      values.loss === "squared"
        ? new wasm.SubsetRun(this.data, values.size, values.nodes, values.seconds)
        : new wasm.BranchAndBound(asProgram(), { ...values, order: "auto", branching: "pseudocost" }),
    );
    this.solvers.push(this.search);
  }

  /** `lasso` is the last on its path with at most as many features, and its `objective` is under the same loss. */
  result() {
    const { wasm, data, search, values } = this;
    const isAbsolute = values.loss === "absolute";
    const fitOf = (solution: number[]) => ({
      solution,
      objective: wasm.residualSum(data, solution, isAbsolute),
      support: supportOf(solution),
    });
    const incumbent = search.incumbent();
    const switches = isAbsolute ? incumbent.slice(-values.features) : [];
    const best = fitOf(data.truth.map((_, j) => (switches[j] === 0 ? 0 : (incumbent[j] ?? 0))));
    const binding = data.names.filter(
      (_, j) => isAbsolute && Math.abs(best.solution[j] ?? 0) >= values["big-m"] * (1 - 1e-9),
    );
    const outcome = search.outcome();
    if (binding.length > 0)
      outcome.message += ` But M = ${short(values["big-m"])} binds for ${binding.join(", ")}, so this may not be the best subset. Raise M.`;
    this.lasso ??= wasm.lassoWithAtMost(data, values.size);
    return {
      ...outcome,
      steps: search.steps(),
      ...best,
      bound: Math.max(search.bound(), 0),
      bigMBinds: binding.length > 0,
      truth: data.truth,
      lasso: fitOf(this.lasso),
    };
  }
}
