import { simulation } from "../data/sparse.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { nodes, seconds } from "../linear-program/parameters.ts";
import { choice, integer, real } from "../parameters.ts";
import { tableParameters } from "../table/parameters.ts";

const parameters = {
  size: integer({
    label: "Size",
    symbol: "k",
    about: "The most features to keep.",
    default: "5",
    min: 0,
    max: 100,
    slider: { min: 0, max: 12, step: 1 },
  }),
  loss: choice({
    label: "Loss",
    about: "Of the residuals. The absolute loss is solved as an integer program, by big-M.",
    default: "squared",
    choices: { squared: "Squared", absolute: "Absolute" },
  }),
  "big-m": real({
    label: "Bound",
    symbol: "M",
    about:
      "On the size of a coefficient, under the absolute loss. With a table it is in standard deviations.",
    default: "10",
    min: 1e-3,
    max: 1e6,
    slider: { min: 1, max: 100 },
  }),
  ...simulation,
  nodes,
  seconds,
  ...tableParameters,
} satisfies Experiment["parameters"];

export type BestSubsetValues = ValuesOf<typeof parameters>;

export const bestSubset: Experiment<typeof parameters> = {
  name: "best-subset",
  title: "Best subset",
  summary: "Find the best k features exactly, and compare them with the lasso's.",
  module: "linear",
  parameters,
  tableShape: () => ({ target: "number", features: [1, 100] }),
  presets: {
    squared: {
      label: "Five of twenty",
      note: "Both find the true features, but the lasso has to shrink them to leave the rest out.",
      settings: {},
    },
    correlated: {
      label: "Correlated features",
      note: "The lasso is drawn to the wrong neighbours. The exact search is not.",
      settings: { correlation: "0.85" },
    },
    absolute: {
      label: "Absolute loss",
      note: "A mixed-integer linear program, with a binary switch for each feature.",
      settings: { loss: "absolute" },
    },
    "small-m": {
      label: "M too small",
      note: "The bound cuts off the true coefficients, and the answer is to another question.",
      settings: { loss: "absolute", "big-m": "3.5" },
    },
    "too-many": {
      label: "k too large",
      note: "The extra features fit only noise.",
      settings: { size: "9", noise: "2" },
    },
  },
};
