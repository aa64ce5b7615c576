import { noise, rate, seed } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, integer } from "../parameters.ts";
import { forTables, tableParameters } from "../table/parameters.ts";
import { TABLE_LIMITS } from "../table/imported.ts";

const parameters = {
  batch: integer({
    label: "Batch",
    about: "Rows in each step. Each epoch leaves out the few that fill no batch.",
    default: "32",
    min: 1,
    max: 1e5,
    slider: { min: 1, max: 5000 },
  }),
  rate: forTables(
    rate("0.1", { min: 0.001, max: 1 }, "The first learning rate, on the mean squared error."),
    "0.02",
  ),
  schedule: choice({
    label: "Schedule",
    about: "After e epochs the rate is η, η/(1 + 10e), η/√(1 + 10e), or follows half a cosine down to 0.",
    default: "constant",
    choices: { constant: "Constant", inverse: "Like 1/k", root: "Like 1/√k", cosine: "Cosine" },
  }),
  epochs: integer({
    label: "Epochs",
    about: "Passes through the data.",
    default: "10",
    min: 1,
    max: 1000,
    slider: { min: 1, max: 30, step: 1 },
  }),
  points: integer({ label: "Rows", about: "Rows of simulated data.", default: "5000", min: 2, max: 1e5 }),
  features: integer({
    label: "Features",
    about: "Columns of standard normals.",
    default: "10",
    min: 2,
    max: 50,
  }),
  noise: noise("0.5"),
  seed,
  ...tableParameters,
} satisfies Experiment["parameters"];

export type SgdValues = ValuesOf<typeof parameters>;

/** A table sets the number of rows, and a batch is at most all of them. */
export function withRows(values: SgdValues): SgdValues {
  const points = values.imported?.summary.rows;
  return points ? { ...values, points, batch: Math.min(values.batch, points) } : values;
}

export const sgd: Experiment<typeof parameters> = {
  name: "sgd",
  title: "Stochastic gradient descent",
  summary: "Least squares from a few rows at a time: a fast start, and then a floor of noise.",
  module: "models",
  parameters,
  tableShape: () => ({ target: "number", features: [1, TABLE_LIMITS.features] }),
  presets: {
    floor: {
      label: "The noise floor",
      note: "SGD is near the answer before full descent has taken one step. Then it gets no nearer.",
      settings: {},
    },
    decay: {
      label: "A falling rate",
      note: "As the rate falls, so does the floor.",
      settings: { schedule: "inverse" },
    },
    large: {
      label: "Large batches",
      note: "A tighter cloud and a lower floor, for fewer steps.",
      settings: { batch: "500" },
    },
    exact: {
      label: "Data without noise",
      note: "Every batch agrees at the solution, so there is no floor.",
      settings: { noise: "0", rate: "0.02", epochs: "3" },
    },
    single: {
      label: "One row, too fast",
      note: "A single row curves far more than the average, and this rate diverges.",
      settings: { batch: "1", rate: "0.15", epochs: "1" },
    },
  },
};
