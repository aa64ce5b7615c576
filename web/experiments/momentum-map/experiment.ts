import { beta, rate, steps } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, real } from "../parameters.ts";

const parameters = {
  condition: real({
    label: "Condition",
    symbol: "κ",
    about: "The function is (x² + κy²)/2, with curvatures 1 and κ.",
    default: "25",
    min: 1,
    max: 1e6,
    slider: { min: 1, max: 1000 },
  }),
  method: choice({
    label: "Method",
    about: "The update rule.",
    default: "momentum",
    choices: { momentum: "Heavy ball", nesterov: "Nesterov" },
  }),
  rate: rate("0.06", { min: 0, max: 0.16, step: 0.001 }),
  beta: beta("0.3"),
  steps: steps("40"),
} satisfies Experiment["parameters"];

export type MomentumMapValues = ValuesOf<typeof parameters>;

export const momentumMap: Experiment<typeof parameters> = {
  name: "momentum-map",
  title: "A map of momentum",
  summary: "How fast momentum converges for every rate and β. Drag on the map to see the path.",
  module: "smooth",
  parameters,
  presets: {
    ravine: { label: "A ravine", note: "Darker is faster. Drag the ring towards the diamond.", settings: {} },
    plain: {
      label: "The best plain descent",
      note: "Along the bottom edge there is no momentum, and the best factor is (κ − 1)/(κ + 1).",
      settings: { rate: "2/26", beta: "0" },
    },
    best: {
      label: "The best heavy ball",
      note: "The factor is (√κ − 1)/(√κ + 1).",
      settings: { rate: "1/9", beta: "4/9" },
    },
    heavy: {
      label: "β = 0.9 in a round bowl",
      note: "Whatever the rate, the factor is no better than √0.9.",
      settings: { condition: "2", rate: "0.66", beta: "0.9" },
    },
    nesterov: {
      label: "Nesterov",
      note: "Looking ahead narrows the stable region, but damps the swings.",
      settings: { method: "nesterov", rate: "0.04", beta: "2/3" },
    },
  },
};
