import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, integer, numbers, real } from "../parameters.ts";
import { forTables, tableParameters } from "../table/parameters.ts";
import { columnOf } from "../table/imported.ts";

const tosses = (label: string, fallback: string) =>
  integer({
    label,
    about: "A count, for the bernoulli model.",
    default: fallback,
    min: 0,
    max: 1e9,
    slider: { min: 0, max: 200, step: 1 },
  });

const parameters = {
  model: forTables(
    choice({
      label: "Model",
      about: "For the normal model the curves are of the mean, with the standard deviation at its estimate.",
      default: "bernoulli",
      choices: { bernoulli: "Bernoulli (a coin)", poisson: "Poisson (counts)", normal: "Normal" },
    }),
    "normal",
  ),
  heads: tosses("Heads", "60"),
  tails: tosses("Tails", "40"),
  data: numbers({
    label: "Data",
    about: "The observations, for the poisson and normal models.",
    default: "3,5,4,2,6,4,3,5,4,4",
    min: -1e9,
    max: 1e9,
    count: { min: 1, max: 10_000 },
  }),
  point: {
    ...real({
      label: "Guess",
      about:
        "A value of the parameter to compare with the estimate. The default is 3 for poisson and normal.",
      default: "0.5",
      min: -1e9,
      max: 1e9,
    }),
    defaultFor: ({ model }) => (model === "bernoulli" ? "0.5" : "3"),
  },
  ...tableParameters,
} satisfies Experiment["parameters"];

export type LikelihoodValues = ValuesOf<typeof parameters>;

/** A table's target takes the place of the typed observations. */
export function withObservations(values: LikelihoodValues): LikelihoodValues {
  if (!values.imported) return values;
  const data = columnOf(values.imported, 0);
  const heads = data.filter((value) => value === 1).length;
  return { ...values, data, heads, tails: data.length - heads };
}

export const likelihood: Experiment<typeof parameters> = {
  name: "likelihood",
  title: "Maximum likelihood",
  summary: "Edit the data, and watch the likelihood, its logarithm and its slope single out an estimate.",
  module: "models",
  parameters,
  tableShape: ({ model }) => ({ target: model === "bernoulli" ? "class" : "number", features: [0, 0] }),
  presets: {
    coin: {
      label: "A coin",
      note: "The likelihood and its logarithm peak at the same place, where the slope crosses zero.",
      settings: {},
    },
    "few-tosses": {
      label: "Only ten tosses",
      note: "The same estimate, but a far wider peak.",
      settings: { heads: "6", tails: "4" },
    },
    "all-heads": {
      label: "All heads",
      note: "The maximum is at the edge, where the slope is not zero.",
      settings: { heads: "12", tails: "0" },
    },
    counts: {
      label: "Poisson counts",
      note: "Drag an observation. The estimate is always their mean.",
      settings: { model: "poisson" },
    },
    normal: {
      label: "Normal measurements",
      note: "The log-likelihood is exactly a parabola: minus the sum of squares, rescaled.",
      settings: { model: "normal", data: "4.1,5.3,3.6,6.2,4.8,5.5,4.4", point: "4" },
    },
  },
};
