import { unsupported, using, wasm } from "../shipped.mjs";

function potentialOf({ type, radius, width, smoothing }) {
  if (type !== "ring") unsupported(`a ${type} target`);
  return `(sqrt(x^2 + y^2 + ${smoothing}) - ${radius})^2 / (2 * ${width}^2)`;
}

export default async function langevin({ kind, target, particles, rate, noise }) {
  const inference = await wasm("inference");
  return using(inference.openFormula(potentialOf(target), 2), (potential) => {
    if (kind === "moments") {
      const { mean, sd } = inference.surveyTarget(potential).moments.radius;
      return { mean_radius: mean, sd_radius: sd };
    }
    if (kind !== "steps") unsupported(kind);
    let cloud = particles;
    return {
      iterates: noise.map(
        (draws) => (cloud = cloud.map((x, i) => inference.langevinStep(potential, rate, x, draws[i]))),
      ),
    };
  });
}
