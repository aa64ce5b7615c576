import { backend, seed, stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { integer, numbers, real } from "../parameters.ts";
import { swarmParameters } from "../sampler/swarm-parameters.ts";
import { tableParameters } from "../table/parameters.ts";

export const COEFFICIENTS = ["intercept", "tenure", "spend"];
export const RATES = { langevin: "1e-3", mala: "5e-3", svgd: "0.02" };

const parameters = {
  ...swarmParameters(RATES, { min: 1e-5, max: 1 }, "0.2"),
  rows: integer({
    label: "Customers",
    symbol: "n",
    about: "Simulated, with standard normal tenure and spend.",
    default: "1000",
    min: 1,
    max: 10_000,
    slider: { min: 5, max: 5000 },
  }),
  truth: numbers({
    label: "True β",
    about: "The coefficients that make the data: intercept, tenure and spend.",
    default: "-2,0.5,-1.5",
    min: -20,
    max: 20,
    count: { min: 3, max: 3 },
  }),
  prior: real({
    label: "Prior sd",
    about: "Of each coefficient, around 0.",
    default: "10",
    min: 0.01,
    max: 100,
    slider: { min: 0.05, max: 30 },
  }),
  particles: integer({
    label: "Particles",
    symbol: "N",
    about: "They start standard normal.",
    default: "300",
    min: 1,
    max: 20_000,
    slider: { min: 10, max: 3000 },
  }),
  steps: stepLimit("1000"),
  seed,
  backend: backend("With auto, a hardware GPU takes over from about 400,000 particles times customers."),
  ...tableParameters,
};

export type PosteriorValues = ValuesOf<typeof parameters>;

export const rowsOf = ({ rows, imported }: PosteriorValues) => imported?.summary.rows ?? rows;

export const posterior: Experiment<typeof parameters> = {
  name: "posterior",
  title: "Sampling a posterior",
  summary: "Sample the coefficients of a Bayesian logistic regression, and check them against quadrature.",
  module: "inference",
  parameters,
  tableShape: () => ({ target: "class", features: [2, 2], rows: 10_000 }),
  presets: {
    churn: {
      label: "Which customers leave?",
      note: "The particles find the posterior, which is near the truth but not centred on it.",
      settings: {},
    },
    race: {
      label: "Langevin beside SVGD",
      note: "One is noisy and the other orderly. They agree on the answer.",
      settings: { method: "langevin,svgd" },
    },
    few: {
      label: "Twenty customers",
      note: "The posterior is wide and skewed. No ellipse describes it.",
      settings: { rows: "20", method: "mala", rate: "0.3", particles: "1000" },
    },
    bias: {
      label: "A large step, corrected",
      note: "At the same step, Langevin's cloud is too wide, and MALA's is right.",
      settings: { method: "langevin,mala", rate: "0.02", rows: "300", particles: "1000", steps: "300" },
    },
    swing: {
      label: "SVGD that swings",
      note: "With a step of 0.1, the particles overshoot together, back and forth.",
      settings: { method: "svgd", rate: "0.1" },
    },
  },
};
