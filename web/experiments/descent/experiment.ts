import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, flag, formula, integer, numbers, perRun, real, view } from "../parameters.ts";

export const METHODS = { gd: "Gradient descent" } as const;

const parameters = {
  formula: formula({
    label: "Function",
    symbol: "f(x, y)",
    about:
      "The function to minimise, in x and y. Without a figure it may have as many variables as the start has numbers: x1, x2, …",
    default: "0.5*(cos(x)^2 + sin(y)^2)",
  }),
  start: numbers({
    label: "Start",
    about: "The first point.",
    default: "-5.5,2",
    min: -1e9,
    max: 1e9,
    count: { min: 1, max: 500 },
  }),
  method: perRun(choice({ label: "Method", about: "The update rule.", default: "gd", choices: METHODS })),
  rate: perRun(
    real({
      label: "Rate",
      symbol: "η",
      about: "The learning rate. Several rates race one another.",
      default: "0.2",
      min: 0,
      max: 1e15,
      slider: { min: 0, max: 2, step: 0.01 },
    }),
  ),
  steps: integer({
    label: "Steps",
    about: "The most steps to take.",
    default: "20",
    min: 0,
    max: 1e7,
    slider: { min: 1, max: 100, step: 1 },
  }),
  tolerance: real({
    label: "Tolerance",
    about:
      "The run has converged when the gradient is this short. One that starts shorter than 1 must also shrink by this factor.",
    default: "1e-9",
    min: 0,
    max: 1,
  }),
  ascend: flag({ label: "Ascend", about: "Step along the gradient, to maximise.", default: "false" }),
  basins: flag({
    label: "Colour the basins",
    about: "Colour each start by where it ends up.",
    default: "false",
    viewOnly: true,
  }),
  view: view("The part of the plane on show. With auto it is ±2.5π, or wider if the start is outside."),
};

export type DescentValues = ValuesOf<typeof parameters>;

export const descent: Experiment<typeof parameters> = {
  name: "descent",
  title: "Gradient descent on a surface",
  summary: "Follow the gradient of any typed function, one step at a time.",
  module: "smooth",
  parameters,
  presets: {
    "egg-crate": {
      label: "An egg crate",
      note: "Every hollow is a minimum. The start decides which one descent finds.",
      settings: {},
    },
    basins: {
      label: "Basins of attraction",
      note: "Starts of one colour end in the same hollow. Raise the rate and the borders break up.",
      settings: {
        formula: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
        start: "-0.5,-1.5",
        rate: "0.01",
        steps: "40",
        basins: "true",
        view: "-5,5,-5,5",
      },
    },
    ravine: {
      label: "A ravine",
      note: "The steep direction limits the rate, so progress along the gentle one is slow.",
      settings: { formula: "x^2 + 20y^2", start: "-4,2", rate: "0.045", steps: "30", view: "-5,5,-5,5" },
    },
    "three-rates": {
      label: "Three rates race",
      note: "Too small crawls, too large zigzags, and the best lies between.",
      settings: {
        formula: "x^2 + 4y^2",
        start: "-4,2.5",
        rate: "0.03,0.2,0.24",
        steps: "30",
        view: "-5,5,-5,5",
      },
    },
    overshoot: {
      label: "A rate too large",
      note: "Above 2 divided by the largest curvature, each step lands farther out than the last.",
      settings: { formula: "x^2 + 20y^2", start: "-4,0.5", rate: "0.053", view: "-5,5,-5,5" },
    },
    saddle: {
      label: "Stuck on a saddle",
      note: "From exactly on the ridge, descent stops where the gradient vanishes. Nudge the start sideways.",
      settings: { start: "0,1.2", rate: "0.5", steps: "60", view: "-3,3,-3,3" },
    },
    "flat-minimum": {
      label: "A flat minimum",
      note: "The origin is a minimum though the Hessian there is zero, and descent slows to a crawl.",
      settings: {
        formula: "x^4 + y^4",
        start: "-1.2,0.8",
        rate: "0.1",
        steps: "100",
        view: "-1.5,1.5,-1.5,1.5",
      },
    },
    rosenbrock: {
      label: "Rosenbrock's valley",
      note: "Reaching the curved valley takes a few steps. Following it to (1, 1) takes thousands.",
      settings: {
        formula: "100(y - x^2)^2 + (1 - x)^2",
        start: "-1.2,1",
        rate: "0.001",
        steps: "5000",
        view: "-2,2,-1.5,2.5",
      },
    },
    ascent: {
      label: "Climbing",
      note: "The same rule with the sign flipped finds a maximum.",
      settings: { ascend: "true" },
    },
  },
};
