import { beta, rate, steps, turn } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, flag, formula, integer, numbers, perRun, real, view } from "../parameters.ts";
import { METHOD_LABELS, factsOf, stopsByItself } from "./methods.ts";
import { presets } from "./presets.ts";

const share = (label: string, symbol: string, about: string, fallback: string) =>
  perRun(
    real({
      label,
      symbol,
      about,
      default: fallback,
      min: 0,
      max: 0.999999,
      slider: { min: 0, max: 0.999, step: 0.001 },
    }),
  );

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
  method: perRun(
    choice({
      label: "Method",
      about: "The update rule. Several race one another.",
      default: "gd",
      choices: METHOD_LABELS,
    }),
  ),
  rate: {
    ...perRun(
      rate(
        "0.2",
        { min: 0, max: 2, step: 0.01 },
        "The learning rate; with a line search, the first length tried. The default is 0.5 for adagrad, 0.05 for rmsprop, 0.1 for adam, and 1 for the Newton and BFGS methods.",
      ),
    ),
    defaultFor: ({ method = "" }) =>
      method
        .split(",")
        .map((name) => factsOf(name).rate)
        .join(","),
  },
  steps: {
    ...steps("20"),
    about:
      "The most steps to take. The default is 1,000 if every method is damped-newton, bfgs or lbfgs, which stop by themselves.",
    defaultFor: ({ method = "" }) => (method.split(",").every(stopsByItself) ? "1000" : "20"),
  },
  beta: perRun(beta("0.9")),
  decay: share("Decay", "ρ", "The share of RMSProp's average that is kept at each step.", "0.9"),
  beta1: share("Mean", "β₁", "The same for Adam's average of the gradient.", "0.9"),
  beta2: share("Square", "β₂", "The same for Adam's average of its square.", "0.999"),
  epsilon: perRun(
    real({
      label: "Guard",
      symbol: "ε",
      about: "Keeps the adaptive methods from dividing by zero.",
      default: "1e-8",
      min: 1e-100,
      max: 1e6,
    }),
  ),
  memory: perRun(
    integer({ label: "Memory", about: "How many moves L-BFGS remembers.", default: "10", min: 1, max: 100 }),
  ),
  search: perRun(
    choice({
      label: "Line search",
      about: "With auto: backtracking for damped-newton, Wolfe for bfgs and lbfgs, and none for the rest.",
      default: "auto",
      choices: { auto: "As usual", none: "None", backtracking: "Backtracking", wolfe: "Wolfe" },
    }),
  ),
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
    about: "Colour each start by where the first method takes it.",
    default: "false",
    viewOnly: true,
  }),
  relief: flag({ label: "3-D", about: "Show the function as a surface.", default: "false", viewOnly: true }),
  chart: choice({
    isFraming: true,
    label: "Chart",
    about: "What the chart shows.",
    default: "loss",
    choices: { loss: "Value of f", digits: "Correct digits" },
    viewOnly: true,
  }),
  against: choice({
    isFraming: true,
    label: "against",
    about: "What the chart counts. A Hessian counts as one gradient for each variable.",
    default: "steps",
    choices: { steps: "steps", evaluations: "gradients" },
    viewOnly: true,
  }),
  view: view("The part of the plane on show. With auto it is ±2.5π, or wider if the start is outside."),
  turn,
} satisfies Experiment["parameters"];

export type DescentValues = ValuesOf<typeof parameters>;

/** The parameters that take one value for each run of a race. */
export const PER_RUN = [
  "method",
  "rate",
  "beta",
  "decay",
  "beta1",
  "beta2",
  "epsilon",
  "memory",
  "search",
] as const;

export const descent: Experiment<typeof parameters> = {
  name: "descent",
  title: "Descent on a surface",
  summary: "Race ten methods down any typed function, and see what each is thinking.",
  module: "smooth",
  parameters,
  presets,
};
