import { unsupported, using, wasm } from "../shipped.mjs";

export default async function leastSquares({ kind, x, X, y, degree, rate = 0, checkpoints = [] }) {
  const smooth = await wasm("smooth");
  const settings = { rate, steps: checkpoints.at(-1) ?? 0, scaling: false };
  if (kind !== "polynomial" && kind !== "matrix") unsupported(kind);
  const opened =
    kind === "matrix"
      ? smooth.openRegression(X, y, settings)
      : smooth.openPolynomialRegression({ x, y }, degree, settings);
  const named = ({ coefficients, sumOfSquares }) => ({ coefficients, sse: sumOfSquares });
  return using(opened, (regression) => ({
    ...named(regression.closedForm()),
    rank: regression.rank(),
    stability_limit: regression.stabilityLimit(),
    gd: checkpoints.map((step) => {
      regression.advance(step - regression.steps());
      return named(regression.descent());
    }),
  }));
}
