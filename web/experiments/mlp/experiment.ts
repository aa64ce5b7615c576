import { domain, noise, stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { architecture, training } from "../learning/parameters.ts";
import { choice, formula, integer, rows } from "../parameters.ts";
import { tableParameters } from "../table/parameters.ts";

const parameters = {
  formula: formula({
    label: "Function",
    symbol: "f",
    about: "Of x. It is sampled at evenly spaced points, with noise.",
    default: "sin(x)",
  }),
  interval: domain("-2pi,2pi"),
  count: integer({ label: "Points", about: "How many are sampled.", default: "100", min: 1, max: 5000 }),
  noise: noise("0.1"),
  points: rows({
    label: "Own points",
    about: "Each is x and y. If there are any, they replace the function.",
    default: "",
    min: -1e4,
    max: 1e4,
    width: 2,
    count: { min: 0, max: 5000 },
  }),
  ...architecture("64", "3", "relu"),
  biases: choice({
    label: "Biases start",
    about: "Weights, and usually biases, start uniform on ±1/√(inputs).",
    default: "uniform",
    choices: { uniform: "At random", zero: "At zero" },
  }),
  ...training({ rate: "3e-4", batch: "32" }),
  steps: stepLimit("2000"),
  ...tableParameters,
} satisfies Experiment["parameters"];

export type MlpValues = ValuesOf<typeof parameters>;

export const mlp: Experiment<typeof parameters> = {
  name: "mlp",
  title: "A neural network",
  summary: "Train a network on points that you draw, and watch its fit form.",
  module: "learning",
  hasWeights: true,
  parameters,
  tableShape: ({ width, depth }) => ({
    target: "number",
    features: [1, 1],
    rows: Math.floor(1.2e7 / (width * depth)),
  }),
  presets: {
    sine: {
      label: "A noisy sine",
      note: "Press play. The fit forms from the middle outwards. Draw on the plot for your own data.",
      settings: {},
    },
    narrow: {
      label: "Four units",
      note: "Each ReLU adds one corner, so four can make only a few straight pieces.",
      settings: { width: "4", depth: "1", rate: "0.01" },
    },
    "zero-biases": {
      label: "Biases at zero",
      note: "Every corner starts at x = 0, and has to travel. The same steps do much less.",
      settings: { biases: "zero" },
    },
    overfit: {
      label: "Overfitting",
      note: "With few noisy points, the network goes through them all, and away from the function.",
      settings: { count: "15", noise: "0.4", rate: "0.003" },
    },
    plain: {
      label: "Plain gradient descent",
      note: "At the same rate as Adam, it hardly moves. Try a larger one.",
      settings: { method: "gd" },
    },
    "too-fast": {
      label: "A rate that blows up",
      note: "The loss grows from step to step, and the run is stopped.",
      settings: { method: "gd", rate: "0.5" },
    },
  },
};
