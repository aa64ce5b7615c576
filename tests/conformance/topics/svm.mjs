import { wasm } from "../shipped.mjs";

export default async function svm({ X, y, C }) {
  const fit = (await wasm("convex")).fitSvm(X, y, C ?? Infinity);
  return { ...fit, status: fit.outcome.status, w: fit.weights };
}
