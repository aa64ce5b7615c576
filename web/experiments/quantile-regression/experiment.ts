import { seed } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, real, rows } from "../parameters.ts";
import { tableParameters } from "../table/parameters.ts";

const POINTS =
  "0.5,1.6; 1.2,1.4; 1.9,2.6; 2.7,2.3; 3.4,3.3; 4.1,3.1; 4.8,4.2; 5.6,3.9; 6.3,5.1; 7,4.6; 7.8,5.9; 9.3,6.4";

const parameters = {
  data: choice({
    label: "Data",
    about:
      "The points below; Engel's 235 households; or 50 rows simulated from b = (1.5, −2, 3, 0.5, −1), with no intercept and with one response replaced.",
    default: "points",
    choices: { points: "Points in the plane", engel: "Engel's households", simulated: "Simulated, 50 × 5" },
  }),
  tau: real({
    label: "Quantile",
    symbol: "τ",
    about: "The share of the points that the fit should have below it.",
    default: "0.5",
    min: 0.001,
    max: 0.999,
    slider: { min: 0.01, max: 0.99, step: 0.01 },
  }),
  points: rows({
    label: "Points",
    about: "Each is x and y.",
    default: `${POINTS}; 8.5,13`,
    min: -1e12,
    max: 1e12,
    width: 2,
    count: { min: 1, max: 100_000 },
  }),
  outlier: real({
    label: "Outlier",
    about: "The first response of the simulated data.",
    default: "50",
    min: -1e9,
    max: 1e9,
    slider: { min: -100, max: 100, step: 1 },
  }),
  seed,
  ...tableParameters,
} satisfies Experiment["parameters"];

export type QuantileRegressionValues = ValuesOf<typeof parameters>;

export const quantileRegression: Experiment<typeof parameters> = {
  name: "quantile-regression",
  title: "Quantile regression",
  summary: "Drag an outlier, and see least squares follow it while the median line stays.",
  module: "linear",
  parameters,
  tableShape: () => ({ target: "number", features: [1, 50] }),
  presets: {
    outlier: {
      label: "One outlier",
      note: "Drag it higher. Only its side of the median line matters, not its distance.",
      settings: {},
    },
    engel: {
      label: "Engel's households",
      note: "Spending on food fans out with income, so each quantile has its own slope.",
      settings: { data: "engel", tau: "0.9" },
    },
    simulated: {
      label: "Five coefficients, one bad row",
      note: "One wrong response in fifty spoils every least-squares coefficient.",
      settings: { data: "simulated" },
    },
    leverage: {
      label: "An outlier in x",
      note: "The median line resists wild responses, but not a wild predictor.",
      settings: { points: `${POINTS}; 40,1` },
    },
  },
};
