import { unsupported, using, wasm } from "../shipped.mjs";
import { iteratesOf, ringOf } from "../targets.mjs";

export default async function langevin(input) {
  const inference = await wasm("inference");
  const { kind, target } = input;
  if (kind === "steps") return iteratesOf(inference, "langevin", input);
  if (kind !== "moments") unsupported(kind);
  if (target.type === "logistic") {
    const { mode, mean, covariance } = inference.posteriorMoments(
      target.X,
      target.y,
      Math.sqrt(target.prior_variance),
    );
    return { mode, mean, sd: covariance.map((row, k) => Math.sqrt(row[k])) };
  }
  const { mean, sd } = using(
    inference.openFormula(ringOf(target), 2),
    (ring) => inference.surveyTarget(ring).moments.radius,
  );
  return { mean_radius: mean, sd_radius: sd };
}
