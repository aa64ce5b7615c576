import { wasm } from "../shipped.mjs";

export default async function quantileRegression({ X, y, taus }) {
  const linear = await wasm("linear");
  return {
    fits: taus.map((tau) => linear.fitQuantile(X, y, tau)),
    least_squares: linear.fitLeastSquares(X, y),
  };
}
