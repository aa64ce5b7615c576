import { stepLimit } from "../common-parameters.ts";
import { simulation } from "../data/sparse.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, integer, orWord, real } from "../parameters.ts";
import { forTables, tableParameters } from "../table/parameters.ts";
import { TABLE_LIMITS } from "../table/imported.ts";

const parameters = {
  data: choice({
    label: "Data",
    about:
      "The diabetes data, like a table, are centred, and each feature scaled to length 1. Simulated data are used as they are.",
    default: "diabetes",
    choices: { diabetes: "Diabetes, 442 × 10", simulated: "Simulated" },
  }),
  lambda: forTables(
    orWord(
      "cv",
      real({
        label: "Penalty",
        symbol: "λ",
        about: "In ‖Xβ − y‖² + λ‖β‖₁. With cv, the one with the least cross-validated error.",
        default: "200",
        min: 0,
        max: 1e12,
      }),
    ),
    "cv",
  ),
  method: choice({
    label: "Method",
    about: "It starts from zero.",
    default: "coordinate",
    choices: { coordinate: "Coordinate descent", proximal: "Proximal gradient" },
  }),
  steps: stepLimit("100000"),
  folds: integer({ label: "Folds", about: "For cross-validation.", default: "10", min: 2, max: 10 }),
  ...simulation,
  ...tableParameters,
} satisfies Experiment["parameters"];

export type LassoValues = ValuesOf<typeof parameters>;

export const lasso: Experiment<typeof parameters> = {
  name: "lasso",
  title: "The lasso",
  summary: "Slide the penalty, and watch coefficients reach exactly zero where ridge only shrinks them.",
  module: "convex",
  parameters,
  tableShape: () => ({ target: "number", features: [2, TABLE_LIMITS.features] }),
  presets: {
    diabetes: {
      label: "Diabetes",
      note: "Features join one by one as the penalty falls. Ridge keeps all ten throughout.",
      settings: {},
    },
    corner: {
      label: "The diamond's corner",
      note: "The smallest ellipse that reaches the diamond meets it at a corner, where one coefficient is 0.",
      settings: { data: "simulated", features: "2", correlation: "0.6", lambda: "220" },
    },
    proximal: {
      label: "Proximal gradient",
      note: "Each step goes downhill on the squared error, and is then pulled towards zero.",
      settings: { data: "simulated", features: "2", correlation: "0.6", lambda: "40", method: "proximal" },
    },
    cv: {
      label: "λ by cross-validation",
      note: "Five of twenty features matter. The best λ for predicting keeps a few more.",
      settings: { data: "simulated", noise: "2", lambda: "cv" },
    },
  },
};
