import { rate, seed, stepLimit } from "../common-parameters.ts";
import type { Experiment, Settings, ValuesOf } from "../experiment.ts";
import { type Parameter, choice, formula, integer, numbers, real } from "../parameters.ts";

const byModel = <T>(parameter: Parameter<T>, defaults: Settings): Parameter<T> => ({
  ...parameter,
  about: `${parameter.about} The default is ${Object.entries(defaults)
    .map(([model, text]) => `${text} for ${model}`)
    .join(", and ")}.`,
  defaultFor: ({ model = "" }) =>
    (Object.hasOwn(defaults, model) ? defaults[model] : undefined) ?? parameter.default,
});

const flips = (label: string, fallback: string) =>
  integer({
    label,
    about: "For the coin, whose prior is uniform.",
    default: fallback,
    min: 0,
    max: 1e6,
    slider: { min: 0, max: 100, step: 1 },
  });

const parameters = {
  model: choice({
    label: "Target",
    about: "The density p that q is fitted to.",
    default: "mean",
    choices: {
      mean: "A normal mean",
      coin: "A coin's logit",
      normal: "A correlated normal",
      typed: "A formula",
    },
  }),
  formula: formula({
    label: "Potential",
    symbol: "V",
    about: "For typed: p is proportional to exp(−V). It is of x, or with a start of two numbers, of x and y.",
    default: "-log(0.6exp(-2(x+2)^2) + 0.4exp(-2(x-2)^2))",
  }),
  points: integer({
    label: "Points",
    symbol: "n",
    about: "For the mean. They are drawn from N(5, 1), and the prior is N(0, 1).",
    default: "100",
    min: 0,
    max: 100_000,
    slider: { min: 0, max: 300, step: 1 },
  }),
  heads: flips("Heads", "60"),
  tails: flips("Tails", "40"),
  correlation: real({
    label: "Correlation",
    symbol: "ρ",
    about: "For the normal, whose mean is (1, −1) and whose variances are 1.",
    default: "0.9",
    min: -0.999,
    max: 0.999,
    slider: { min: -0.95, max: 0.95, step: 0.01 },
  }),
  family: choice({
    label: "Family",
    about: "Whether q's coordinates are independent.",
    default: "mean-field",
    choices: { "mean-field": "Mean field", full: "Full rank" },
  }),
  direction: choice({
    label: "Minimise",
    about: "The forward direction needs p's moments, which come from quadrature.",
    default: "reverse",
    choices: { reverse: "KL(q ‖ p)", forward: "KL(p ‖ q)" },
  }),
  method: byModel(
    choice({
      label: "Method",
      about: "Of ascent.",
      default: "gd",
      choices: { gd: "Plain ascent", adam: "Adam" },
    }),
    { typed: "adam" },
  ),
  rate: byModel(rate("0.005", { min: 1e-4, max: 0.5 }), { coin: "0.01", normal: "0.03", typed: "0.02" }),
  samples: integer({
    label: "Draws",
    about: "For each gradient. With 0 it is exact, by quadrature.",
    default: "16",
    min: 0,
    max: 10_000,
    slider: { min: 0, max: 64, step: 1 },
  }),
  steps: stepLimit("600", 100_000),
  start: byModel(
    numbers({
      label: "Start",
      about: "The mean of q.",
      default: "0",
      min: -1e6,
      max: 1e6,
      count: { min: 1, max: 2 },
    }),
    { coin: "-0.5", normal: "-1.5,1", typed: "-1" },
  ),
  spread: byModel(
    real({ label: "Start sd", about: "Of q, in each coordinate.", default: "1", min: 1e-6, max: 1e6 }),
    { coin: "0.5", normal: "0.3", typed: "0.5" },
  ),
  seed,
};

export type VariationalValues = ValuesOf<typeof parameters>;

export const variational: Experiment<typeof parameters> = {
  name: "variational",
  title: "Variational inference",
  summary: "Move a normal distribution towards a posterior, by gradient ascent on the ELBO.",
  module: "variational",
  parameters,
  presets: {
    mean: {
      label: "A normal mean",
      note: "The posterior is itself normal, so the ELBO can rise all the way to the log evidence.",
      settings: {},
    },
    "too-fast": {
      label: "A rate that is too large",
      note: "The posterior's curvature is 101, so plain ascent needs a rate below 2/101.",
      settings: { rate: "0.0205", samples: "0", steps: "40", spread: "0.1", start: "4.5" },
    },
    coin: {
      label: "A coin",
      note: "A normal is fitted to the logit of the chance of heads. Try few flips, nearly all tails.",
      settings: { model: "coin" },
    },
    "mean-field": {
      label: "Mean field",
      note: "Independent coordinates cannot lean, so q shrinks to fit inside p.",
      settings: { model: "normal" },
    },
    full: {
      label: "Full rank",
      note: "One more parameter lets q lean, and the fit is exact but for noise.",
      settings: { model: "normal", family: "full" },
    },
    "two-modes": {
      label: "Two modes, KL(q ‖ p)",
      note: "q settles on one mode. Drag its start towards the other.",
      settings: { model: "typed" },
    },
    forward: {
      label: "Two modes, KL(p ‖ q)",
      note: "q covers both modes, and puts its peak where p has almost nothing.",
      settings: { model: "typed", direction: "forward" },
    },
    banana: {
      label: "A banana",
      note: "No ellipse fits. Compare the two directions of KL.",
      settings: { model: "typed", formula: "x^2/2 + 2(y - x^2/2)^2", start: "1.5,3", family: "full" },
    },
  },
};
