import { backend, seed } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { type Parameter, choice, integer, numbers, point, real, rows } from "../parameters.ts";
import { sinkhornParameters } from "./parameters.ts";

const MOST_POINTS = 4000;

const histogram = (label: string, fallback: string) =>
  numbers({
    label,
    about: "The masses at 0, 1, 2, …. They are scaled to sum to 1.",
    default: fallback,
    min: 0,
    max: 1e12,
    count: { min: 1, max: 100 },
  });
const shape = (label: string, fallback: string) =>
  choice({
    label,
    about: "Of a cloud that has no points of its own.",
    default: fallback,
    choices: { disc: "A disc", ring: "A ring", blobs: "Two blobs", line: "A line", square: "A square" },
  });
const own = (label: string) =>
  rows({
    label,
    about: "Each is x and y, and all have the same mass.",
    default: "",
    min: -1e6,
    max: 1e6,
    width: 2,
    count: { min: 0, max: MOST_POINTS },
  });

const sinkhorn = sinkhornParameters("2");
const epsilon: Parameter<number> = {
  ...sinkhorn.epsilon,
  about: "In the units of the cost. For clouds the default is 0.005.",
  defaultFor: ({ kind }) => (kind === "clouds" ? "0.005" : "2"),
};

const parameters = {
  kind: choice({
    label: "Between",
    about: "What is moved.",
    default: "histograms",
    choices: { histograms: "Histograms", clouds: "Point clouds" },
  }),
  from: histogram("From", "1,3,7,10,7,3,1,0,0,1,2,4,5,4,2,1,0,0,0,0,0,0,0,0"),
  to: histogram("To", "0,0,0,0,0,0,1,2,3,2,1,1,1,2,3,5,7,9,10,9,7,5,3,1"),
  first: shape("First cloud", "disc"),
  second: shape("Second cloud", "ring"),
  points: integer({
    label: "Points",
    about: "In each such cloud. Above 200 there is no exact plan.",
    default: "60",
    min: 1,
    max: MOST_POINTS,
    slider: { min: 2, max: 1000 },
  }),
  sources: own("Own sources"),
  sinks: own("Own sinks"),
  shift: point({
    label: "Shift",
    about: "It is added to the first cloud.",
    default: "0,0",
    min: -1e6,
    max: 1e6,
  }),
  cost: choice({
    label: "Cost",
    about: "Of moving a unit of mass.",
    default: "squared",
    choices: { squared: "Distance squared", distance: "Distance" },
  }),
  ...sinkhorn,
  epsilon,
  form: choice({
    label: "Form",
    about: "Both take the same steps. With auto, the faster kernel form is used wherever it is safe.",
    default: "auto",
    choices: { auto: "Kernel where safe", log: "Always logarithms" },
  }),
  time: real({
    label: "On the way",
    symbol: "t",
    about: "The share of its route that the mass on show has gone.",
    default: "0.5",
    min: 0,
    max: 1,
    slider: { min: 0, max: 1, step: 0.01 },
    viewOnly: true,
  }),
  seed,
  backend: backend(
    "With auto, a hardware GPU takes clouds with 4 million pairs or more, if ε is large enough for float32.",
  ),
};

export type TransportValues = ValuesOf<typeof parameters>;

export const transport: Experiment<typeof parameters> = {
  name: "transport",
  title: "Optimal transport",
  summary: "Move one distribution on to another at least cost, exactly and by Sinkhorn's algorithm.",
  module: "transport",
  parameters,
  presets: {
    histograms: {
      label: "Two histograms",
      note: "Draw on either one. The exact plan is a thin staircase, and Sinkhorn's a blur of it.",
      settings: {},
    },
    small: {
      label: "Four bins",
      note: "Small enough to follow by hand. Step through the first half-steps.",
      settings: { from: "0.45,0.3,0.15,0.1", to: "0.1,0.2,0.3,0.4", epsilon: "1" },
    },
    sharp: {
      label: "A tiny ε",
      note: "exp(−C/ε) underflows here, so some steps are taken in logarithms. It takes many more of them.",
      settings: { epsilon: "0.03", steps: "20000" },
    },
    blurred: {
      label: "A huge ε",
      note: "Cost hardly counts, so every bin sends its mass in the same proportions.",
      settings: { epsilon: "1000" },
    },
    clouds: {
      label: "Point clouds",
      note: "Drag the first cloud. Under squared cost a shift changes the cost, but not who goes where.",
      settings: { kind: "clouds" },
    },
    "many-points": {
      label: "2,000 points a side",
      note: "Sinkhorn alone. The routes of 120 points are drawn.",
      settings: { kind: "clouds", first: "blobs", points: "2000", epsilon: "0.01" },
    },
  },
};
