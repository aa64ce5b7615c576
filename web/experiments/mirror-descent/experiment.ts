import { rate, steps } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { formula, numbers, real } from "../parameters.ts";

const parameters = {
  formula: formula({
    label: "Function",
    symbol: "f(x, y, z)",
    about: "The function to minimise, of three shares that sum to 1.",
    default: "(x - 0.9)^2 + 2(y - 0.4)^2 + (z + 0.2)^2",
  }),
  start: numbers({
    label: "Start",
    about: "Three positive weights, which are divided by their sum.",
    default: "0.1,0.15,0.75",
    min: 1e-12,
    max: 1e12,
    count: { min: 3, max: 3 },
  }),
  rate: rate("0.25", { min: 0, max: 2, step: 0.01 }),
  steps: steps("25"),
  radius: real({
    label: "Ball size",
    about: "The divergence at the edge of the two balls.",
    default: "0.02",
    min: 1e-6,
    max: 10,
    slider: { min: 0.002, max: 0.2 },
  }),
} satisfies Experiment["parameters"];

export const sharesOf = (weights: number[]) =>
  weights.map((weight) => weight / weights.reduce((sum, other) => sum + other));

export type MirrorDescentValues = ValuesOf<typeof parameters>;

export const mirrorDescent: Experiment<typeof parameters> = {
  name: "mirror-descent",
  title: "Two geometries on the simplex",
  summary: "Projected and exponentiated gradient side by side, each with its own idea of nearness.",
  module: "models",
  parameters,
  presets: {
    edge: {
      label: "A minimum on the edge",
      note: "Projection lands on the edge. The multiplicative step only ever nears it.",
      settings: {},
    },
    inside: {
      label: "A minimum inside",
      note: "Both arrive, by different roads.",
      settings: { formula: "(x - 0.5)^2 + 2(y - 0.3)^2 + (z - 0.2)^2", start: "0.05,0.05,0.9", rate: "0.4" },
    },
    linear: {
      label: "Three costs",
      note: "The shares become a softmax of the costs, ever sharper.",
      settings: { formula: "x + 1.5y + 3z", start: "1,1,1", rate: "0.2" },
    },
    entropy: {
      label: "A steep edge",
      note: "The gradient is infinite on the edge. Projection lands there and fails; the other never does.",
      settings: { formula: "x log(x) + y log(y) + z log(z) + 3z", start: "0.1,0.15,0.75", rate: "0.4" },
    },
  },
};
