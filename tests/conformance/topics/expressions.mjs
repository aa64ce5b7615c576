import { using, wasm } from "../shipped.mjs";

export default async function expressions({ formula, variables, point }) {
  const smooth = await wasm("smooth");
  const analysis = using(smooth.openFormulaIn(formula, variables, "formula"), (parsed) =>
    smooth.analyse(parsed, point),
  );
  return {
    ...analysis.point,
    ...analysis.curvature,
    definiteness: analysis.curvature.definiteness.replace(" ", "_"),
    classification: analysis.kind.replace(" ", "_"),
  };
}
