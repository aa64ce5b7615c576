import { stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { architecture, denoising, training, weights } from "../learning/parameters.ts";

const parameters = {
  weights,
  ...denoising({ sigma: "0.15", largest: "2", particles: "100", moves: "2000", step: "2e-3" }),
  ...architecture("512", "3", "silu"),
  ...training({ rate: "1e-3", batch: "128" }),
  steps: {
    ...stepLimit("10000"),
    about: "Of training. From weights trained beforehand, the default is 0.",
    defaultFor: (earlier) => (earlier.weights === "trained" ? "0" : "10000"),
  },
} satisfies Experiment["parameters"];

export type DigitGeneratorValues = ValuesOf<typeof parameters>;

export const weightsFor = ({ annealed }: DigitGeneratorValues) =>
  `weights/digit-generator${annealed ? "-annealed" : ""}`;

export const digitGenerator: Experiment<typeof parameters> = {
  name: "digit-generator",
  title: "Generating digits",
  summary: "Train a network on the score of handwritten digits, and watch new ones emerge from noise.",
  module: "learning",
  hasWeights: true,
  parameters,
  dataFor: (values) => ["digits", ...(values.weights === "trained" ? [weightsFor(values)] : [])],
  presets: {
    fresh: {
      label: "Train from scratch",
      note: "It takes a few minutes without a GPU. Sample at any time to see how far it has come.",
      settings: {},
    },
    trained: {
      label: "Trained beforehand",
      note: "These weights come from 10,000 steps of this same widget. Press play to sample.",
      settings: { weights: "trained" },
    },
    timid: {
      label: "Moves too small",
      note: "The same network, and more moves, but they hardly leave the noise.",
      settings: { weights: "trained", step: "1e-5", moves: "5000" },
    },
    annealed: {
      label: "Annealed, trained beforehand",
      note: "The noise falls as the samples move. They settle on a digit first, and on its details last.",
      settings: { weights: "trained", annealed: "true" },
    },
  },
};
