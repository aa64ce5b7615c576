import { backend, seed } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, formula, integer, point, real, view } from "../parameters.ts";

import { swarmParameters } from "./swarm-parameters.ts";

export const RATES = { langevin: "0.05", mala: "0.05", svgd: "0.3" };

const parameters = {
  formula: formula({
    label: "Potential",
    symbol: "V(x, y)",
    about: "The target density is proportional to exp(−V). Particles do not enter where V is undefined.",
    default: "(sqrt(x^2 + y^2) - 6)^2 / (2 * 0.3^2)",
  }),
  ...swarmParameters(RATES, { min: 0.001, max: 1 }, "1"),
  particles: integer({
    label: "Particles",
    symbol: "N",
    about: "How many particles move. SVGD takes up to 16,000.",
    default: "250",
    min: 1,
    max: 2e6,
    slider: { min: 10, max: 1e6 },
  }),
  steps: integer({
    label: "Steps",
    about: "How many steps to take.",
    default: "1000",
    min: 0,
    max: 1e9,
    slider: { min: 10, max: 1e4 },
  }),
  start: point({
    label: "Start",
    about: "The centre of the starting cloud.",
    default: "0,0",
    min: -1e6,
    max: 1e6,
  }),
  spread: real({
    label: "Spread",
    about: "The starting cloud's standard deviation, or half the side of its square.",
    default: "2",
    min: 1e-6,
    max: 1e6,
  }),
  cloud: choice({
    label: "Starting cloud",
    about: "The shape of the starting cloud.",
    default: "normal",
    choices: { normal: "Normal", square: "Uniform square" },
  }),
  seed,
  backend: backend("With auto, a hardware GPU takes over from 50,000 particles, or about 600 for SVGD."),
  view: view("The part of the plane on show. With auto it holds the target and the start."),
};

export type SamplerValues = ValuesOf<typeof parameters>;

export const sampler: Experiment<typeof parameters> = {
  name: "sampler",
  title: "Sampling by noisy descent",
  summary:
    "Add the right amount of noise to gradient descent, and a cloud of particles settles into exp(−V).",
  module: "inference",
  parameters,
  presets: {
    ring: {
      label: "A ring",
      note: "Without noise, every particle would end on the circle. With it, they spread into a band.",
      settings: {},
    },
    bias: {
      label: "The bias of a large step",
      note: "With enough particles the error shows: at step 0.05 the band is 18% too wide.",
      settings: { particles: "20000", steps: "100" },
    },
    race: {
      label: "Three samplers",
      note: "Langevin and MALA are noisy, and each particle is on its own. SVGD's push one another apart.",
      settings: { method: "langevin,mala,svgd" },
    },
    corrected: {
      label: "The Metropolis correction",
      note: "At the same step, MALA refuses some moves, and its band has the right width.",
      settings: { method: "langevin,mala", particles: "20000", steps: "100" },
    },
    svgd: {
      label: "SVGD",
      note: "There is no noise. The kernel pulls each particle with its neighbours, and pushes it away from them.",
      settings: {
        method: "svgd",
        formula: "(x^2 + y^2)/2",
        start: "-3,2",
        spread: "0.3",
        bandwidth: "median",
        particles: "150",
        rate: "0.5",
      },
    },
    crowd: {
      label: "100,000 particles",
      note: "Press play. The cloud starts on one side and creeps round the ring.",
      settings: { particles: "100000", rate: "0.02", steps: "6000", start: "-2,0", spread: "0.4" },
    },
    million: {
      label: "A million particles",
      note: "Press play. This wants a GPU; without one it runs, more slowly, on the CPU.",
      settings: {
        formula: "(x^2 + y^2)/18 + cos(2x) + cos(2y)",
        particles: "1000000",
        rate: "0.02",
        steps: "2000",
        spread: "0.3",
      },
    },
    "two-modes": {
      label: "Two modes",
      note: "Crossing the barrier is rare, so the cloud can look settled while one mode is nearly empty.",
      settings: {
        formula: "-log(exp(-((x+4)^2 + y^2)/2) + exp(-((x-4)^2 + y^2)/2))",
        start: "-4,0",
        spread: "1",
        particles: "2000",
        steps: "600",
      },
    },
    diverge: {
      label: "A step too large",
      note: "Past 0.18, twice the ring's variance, small errors grow at each step. At 0.3 the particles fly off.",
      settings: { rate: "0.3" },
    },
  },
};
