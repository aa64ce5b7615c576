import { noise, rate, seed, steps } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, flag, formula, integer, interval, orWord } from "../parameters.ts";
import { forTables, tableParameters } from "../table/parameters.ts";
import { TABLE_LIMITS } from "../table/imported.ts";

const parameters = {
  data: choice({
    label: "Data",
    about: "A polynomial fitted to the function, or a regression on simulated normal features.",
    default: "function",
    choices: { function: "A function", regression: "Simulated regression" },
  }),
  formula: formula({
    label: "Function",
    symbol: "y(x)",
    about: "The function to fit. Points where it is undefined are left out.",
    default: "sin(x)",
  }),
  interval: interval({
    label: "Interval",
    about: "Where the points lie, ends included.",
    default: "-pi,pi",
    min: -1e6,
    max: 1e6,
  }),
  points: integer({
    label: "Points",
    symbol: "n",
    about: "How many points to fit.",
    default: "100",
    min: 2,
    max: 100_000,
  }),
  degree: integer({
    label: "Degree",
    about: "The degree of the polynomial.",
    default: "3",
    min: 0,
    max: 15,
    slider: { min: 0, max: 9, step: 1 },
  }),
  features: integer({
    label: "Features",
    about: "The columns of the simulated regression.",
    default: "10",
    min: 1,
    max: 50,
    slider: { min: 1, max: 20, step: 1 },
  }),
  noise: noise("0"),
  seed,
  rate: forTables(
    orWord(
      "auto",
      rate(
        "1e-5",
        { min: 1e-6, max: 1e-4 },
        "The learning rate, on the summed squared error. With auto it is nine tenths of the stability limit.",
      ),
    ),
    "auto",
  ),
  steps: forTables(steps("100", { min: 0, max: 5000, step: 10 }), "5000"),
  scaling: forTables(
    flag({
      label: "Scale the features",
      about:
        "Descend on powers of x divided by their root mean square. Coefficients are still given for plain powers.",
      default: "false",
    }),
    "true",
  ),
  ...tableParameters,
};

export type LeastSquaresValues = ValuesOf<typeof parameters>;

export const leastSquares: Experiment<typeof parameters> = {
  name: "least-squares",
  title: "Least squares, solved twice",
  summary: "Fit a polynomial in closed form, and watch gradient descent work towards the same answer.",
  module: "smooth",
  parameters,
  tableShape: () => ({ target: "number", features: [1, TABLE_LIMITS.features] }),
  presets: {
    sine: {
      label: "A cubic for the sine",
      note: "The closed form is exact at once. After 100 steps, descent has barely begun.",
      settings: {},
    },
    patience: {
      label: "5,000 steps",
      note: "Given time, descent arrives at the closed form.",
      settings: { steps: "5000" },
    },
    edge: {
      label: "At the edge of stability",
      note: "Just under the limit, descent zigzags about the smooth gradient flow and still converges.",
      settings: { rate: "6.6e-5" },
    },
    diverge: {
      label: "A rate too large",
      note: "Past the stability limit the error grows at every step.",
      settings: { rate: "7e-5" },
    },
    scaled: {
      label: "Scaled features",
      note: "With the powers of x on one scale, a far larger rate is stable and 100 steps are nearly enough.",
      settings: { scaling: "true", rate: "0.004" },
    },
    taylor: {
      label: "Towards Taylor",
      note: "On a short interval the coefficients near Taylor's: 0, 1, 0 and −1/6.",
      settings: { interval: "-0.5,0.5", scaling: "true", rate: "0.004", steps: "300" },
    },
    regression: {
      label: "A regression on ten features",
      note: "Independent features make a round bowl, and descent needs no inverse to reach its bottom.",
      settings: { data: "regression", noise: "0.5", rate: "0.001", steps: "1000" },
    },
    "few-points": {
      label: "Too few points",
      note: "Many cubics pass through three points. Both methods find the one with the smallest coefficients.",
      settings: { points: "3", interval: "-1,2", rate: "0.01", steps: "1000" },
    },
  },
};
