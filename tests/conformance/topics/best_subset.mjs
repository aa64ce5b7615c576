import { supportOf, using, wasm } from "../shipped.mjs";

const SEARCH = { order: "auto", branching: "pseudocost", nodes: 1e6, seconds: Infinity };

export default async function bestSubset({ X, y, sizes, big_m }) {
  const linear = await wasm("linear");
  const data = { x: X, y, truth: [] };
  const fitOf = (isAbsolute) => (search) => {
    while (!search.ended()) search.advance(1e6);
    const coefficients = search.incumbent().slice(0, X[0].length);
    return (
      search.outcome().status === "optimal" && {
        coefficients,
        support: supportOf(coefficients),
        loss: linear.residualSum(data, coefficients, isAbsolute),
      }
    );
  };
  return {
    squared: sizes.map((k) => using(new linear.SubsetRun(data, k, 1e6, Infinity), fitOf(false))),
    absolute: sizes.map((k) =>
      using(linear.absoluteSubsetModel(data, k, big_m, 0), (model) =>
        using(new linear.BranchAndBound(model, SEARCH), fitOf(true)),
      ),
    ),
  };
}
