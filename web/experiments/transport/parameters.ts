import { stepLimit } from "../common-parameters.ts";
import { real } from "../parameters.ts";

export const sinkhornParameters = (epsilon: string) => ({
  epsilon: real({
    label: "Entropy",
    symbol: "ε",
    about: "Its weight, in the units of the cost.",
    default: epsilon,
    min: 1e-12,
    max: 1e12,
    slider: { min: 0.01, max: 100 },
  }),
  steps: {
    ...stepLimit("4000"),
    about: "The most half-steps. An odd one fits the plan's rows, and an even one its columns.",
  },
  tolerance: real({
    label: "Tolerance",
    about: "On the total error in the marginals.",
    default: "1e-5",
    min: 0,
    max: 1,
  }),
});
