// What the widgets that train a network share.
import { backend, rate, seed } from "../common-parameters.ts";
import { METHOD_LABELS } from "../descent/methods.ts";
import type { ValuesOf } from "../experiment.ts";
import { choice, flag, integer, real } from "../parameters.ts";

const { gd, momentum, nesterov, adagrad, rmsprop, adam } = METHOD_LABELS;

export const training = (defaults: { rate: string; batch: string }) => ({
  method: choice({
    label: "Optimiser",
    about: "Each has its usual settings, as in descent.",
    default: "adam",
    choices: { gd, momentum, nesterov, adagrad, rmsprop, adam },
  }),
  rate: rate(defaults.rate, { min: 1e-5, max: 1 }),
  batch: integer({
    label: "Batch",
    about: "The rows in each step.",
    default: defaults.batch,
    min: 1,
    max: 1024,
    slider: { min: 1, max: 256 },
  }),
  backend: backend(
    "With auto, a hardware GPU takes networks of more than about 50 million operations a step.",
  ),
  seed,
});

export type TrainingValues = ValuesOf<ReturnType<typeof training>>;

export const architecture = (width: string, depth: string, activation: string) => ({
  width: integer({
    label: "Width",
    about: "Units in each hidden layer.",
    default: width,
    min: 1,
    max: 1024,
    slider: { min: 1, max: 512 },
  }),
  depth: integer({
    label: "Depth",
    about: "Hidden layers.",
    default: depth,
    min: 1,
    max: 6,
    slider: { min: 1, max: 6, step: 1 },
  }),
  activation: choice({
    label: "Activation",
    about: "After each hidden layer.",
    default: activation,
    choices: { relu: "ReLU", silu: "SiLU", tanh: "tanh" },
  }),
});

export const weights = choice({
  label: "Weights",
  about: "To start from. Those trained beforehand are for the default network.",
  default: "random",
  choices: { random: "Random", trained: "Trained beforehand" },
});

export const denoising = (defaults: {
  sigma: string;
  largest: string;
  particles: string;
  moves: string;
  step: string;
}) => ({
  sigma: real({
    label: "Noise",
    symbol: "σ",
    about: "The standard deviation of the noise that is added to the data.",
    default: defaults.sigma,
    min: 1e-3,
    max: 10,
    slider: { min: 0.05, max: 1.5 },
  }),
  annealed: flag({
    label: "Annealed",
    about:
      "The network learns every level of noise up to the largest, and sampling lowers the level as it goes.",
    default: "false",
  }),
  largest: real({
    label: "Largest σ",
    about: "When annealed.",
    default: defaults.largest,
    min: 1e-3,
    max: 100,
  }),
  particles: integer({
    label: "Samples",
    about: "Particles that move by the learned score.",
    default: defaults.particles,
    min: 1,
    max: 2000,
  }),
  moves: integer({
    label: "Moves",
    about: "Langevin steps for each sample.",
    default: defaults.moves,
    min: 0,
    max: 1e6,
  }),
  step: real({
    label: "Move size",
    symbol: "γ",
    about: "The Langevin step. When annealed, it is that of the last level, and grows with σ².",
    default: defaults.step,
    min: 0,
    max: 10,
    slider: { min: 1e-5, max: 0.1 },
  }),
});

export type DenoisingValues = TrainingValues &
  ValuesOf<ReturnType<typeof architecture> & ReturnType<typeof denoising>> & { steps: number };

/** In a training step, roughly. */
export const operationsOf = ({ width, depth, batch }: { width: number; depth: number; batch: number }) =>
  6 * batch * width * (width * (depth - 1) + 64);
