import { typedModel } from "../model-text.mjs";
import { finish } from "../shipped.mjs";

const withNulls = (rows) => rows?.map((row) => row.map((value) => (Number.isFinite(value) ? value : null)));

export default async function linearPrograms(input) {
  const result = await finish("linear-program", { model: typedModel(input) });
  return {
    ...result,
    x: result.isUnique && result.solution,
    duals: result.dualsAreUnique && result.duals,
    reduced_costs: result.reducedCosts,
    rhs_ranges: withNulls(result.rhsRanges),
    cost_ranges: withNulls(result.costRanges),
    x_intervals: withNulls(result.solutionIntervals),
    dual_intervals: withNulls(result.dualIntervals),
  };
}
