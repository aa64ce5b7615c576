// The targets of langevin.json and svgd.json.
import { unsupported, using } from "./shipped.mjs";

export const ringOf = ({ radius, width, smoothing }) =>
  `(sqrt(x^2 + y^2 + ${smoothing}) - ${radius})^2 / (2 * ${width}^2)`;

function potentialOf(inference, target, dimension) {
  if (target.type === "logistic")
    return inference.logisticPotential(target.X, target.y, Math.sqrt(target.prior_variance));
  const squares = Array.from({ length: dimension }, (_, k) => `x${k + 1}^2/2`).join(" + ");
  const formula =
    target.type === "ring"
      ? ringOf(target)
      : target.type === "standard_normal"
        ? squares
        : unsupported(target.type);
  return using(inference.openFormula(formula, dimension), (typed) => inference.typedPotential(typed));
}

export const iteratesOf = (
  inference,
  method,
  { target, particles, rate, bandwidth = 0, noise = [], steps = noise.length },
) =>
  using(potentialOf(inference, target, particles[0].length), (potential) => ({
    iterates: potential.preciseIterates({ method, rate, bandwidth }, particles, steps, noise),
  }));
