import { using, wasm } from "../shipped.mjs";

export default async function mle({ kind, heads, tails, data = [heads, tails], at }) {
  return using((await wasm("models")).openLikelihood(kind, data), (likelihood) => {
    const [estimate] = likelihood.estimate();
    const [values, slopes] = likelihood.curves(at);
    return { estimate, log_likelihood: likelihood.curves([estimate])[0][0], values, slopes };
  });
}
