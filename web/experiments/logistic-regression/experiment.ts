import { labelledPoints, rate, seed, steps } from "../common-parameters.ts";
import { METHOD_LABELS, factsOf } from "../descent/methods.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, view } from "../parameters.ts";
import { tableParameters } from "../table/parameters.ts";
import { TABLE_LIMITS } from "../table/imported.ts";

const LEFT = "-2.4,0.6,0; -1.9,-1.2,0; -1.4,1.5,0; -1.1,-0.2,0; -0.6,-1.8,0; -0.5,0.7,0; 0.3,-1.1,0";
const RIGHT = "0.4,1.6,1; 0.9,0.4,1; 1.3,2.2,1; 1.7,-0.7,1; 2,1,1; 2.5,-0.1,1";

const parameters = {
  data: choice({
    label: "Data",
    about:
      "The points below, or 100 rows simulated with an intercept and four features from b = (2, −1.5, 1, 0, −2.5).",
    default: "points",
    choices: { points: "Points in the plane", simulated: "Simulated, 100 × 5" },
  }),
  points: labelledPoints(
    `${LEFT}; 1.2,1.1,0; ${RIGHT}; -0.9,1.1,1; -0.1,-0.4,1`,
    "Each is x, y and a class, 0 or 1.",
  ),
  method: choice({
    label: "Method",
    about: "With newton, this is iteratively reweighted least squares.",
    default: "newton",
    choices: METHOD_LABELS,
  }),
  rate: {
    ...rate(
      "1",
      { min: 0, max: 1, step: 0.005 },
      "The learning rate, on the summed loss. The default is a quarter of descent’s for the first-order methods.",
    ),
    defaultFor: ({ method = "" }) =>
      factsOf(method).rate === "1" ? "1" : String(Number(factsOf(method).rate) / 4),
  },
  steps: steps("25"),
  seed,
  view: view("The part of the plane on show. With auto it is ±3, or wider to hold the points."),
  ...tableParameters,
} satisfies Experiment["parameters"];

export type LogisticRegressionValues = ValuesOf<typeof parameters>;

export const logisticRegression: Experiment<typeof parameters> = {
  name: "logistic-regression",
  title: "Logistic regression",
  summary: "Add and drag points, and watch Newton's method reweight them.",
  module: "models",
  parameters,
  tableShape: () => ({ target: "class", features: [1, TABLE_LIMITS.features] }),
  presets: {
    overlap: {
      label: "Two classes that overlap",
      note: "Points near the boundary get the most weight. Click to add one.",
      settings: {},
    },
    separable: {
      label: "Separable classes",
      note: "A line parts them perfectly, so steeper is always better and there is no optimum.",
      settings: { points: `${LEFT}; ${RIGHT}`, steps: "8" },
    },
    slow: {
      label: "Gradient descent instead",
      note: "It goes the same way, but thirty steps do less than Newton's six.",
      settings: { method: "gd", steps: "30" },
    },
    simulated: {
      label: "100 rows, five coefficients",
      note: "The estimates miss the truth by a standard error or two.",
      settings: { data: "simulated" },
    },
  },
};
