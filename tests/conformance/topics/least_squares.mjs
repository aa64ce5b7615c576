import { unsupported, using, wasm } from "../shipped.mjs";

async function sgd(X, y, rate, batches) {
  return using(new (await wasm("models")).SgdProblem({ x: X, y, truth: [] }), (problem) => {
    let b = X[0].map(() => 0);
    return { iterates: batches.map((rows) => (b = problem.stepOn(rows, b, rate))) };
  });
}

export default async function leastSquares({ kind, x, X, y, degree, rate = 0, checkpoints = [], batches }) {
  if (kind === "sgd") return sgd(X, y, rate, batches);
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
