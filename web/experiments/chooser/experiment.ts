import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice } from "../parameters.ts";

const parameters = {
  unknown: choice({
    label: "You seek",
    about: "What are you looking for?",
    default: "numbers",
    choices: {
      numbers: "Real numbers",
      whole: "Whole numbers, or yes and no",
      policy: "A decision for each state",
      distribution: "A distribution",
      matching: "A way to move mass",
    },
  }),
  objective: choice({
    label: "Objective",
    about: "What is the objective like?",
    default: "smooth",
    choices: {
      linear: "Linear",
      quadratic: "A convex quadratic",
      residuals: "Squared errors of a curve",
      smooth: "Some other smooth function",
      sparse: "Smooth, plus an ℓ₁ penalty",
      kinked: "Sums of absolute values or maxima",
      average: "An average over very many rows",
    },
  }),
  constraints: choice({
    label: "Constraints",
    about: "What are the constraints like?",
    default: "none",
    choices: { none: "None", simple: "A box, a ball or the simplex", linear: "Linear", curved: "Curved" },
  }),
  size: choice({
    label: "Size",
    about: "How many unknowns are there?",
    default: "small",
    choices: { small: "Up to a few hundred", large: "Thousands or more" },
  }),
  priority: choice({
    label: "Priority",
    about: "What matters more?",
    default: "accuracy",
    choices: { accuracy: "Being right", speed: "Being quick" },
  }),
} satisfies Experiment["parameters"];

export type ChooserValues = ValuesOf<typeof parameters>;

export const chooser: Experiment<typeof parameters> = {
  name: "chooser",
  title: "Which method?",
  summary: "Answer a few questions, and get a method, its reason and its lesson.",
  module: "plain",
  parameters,
  presets: {
    logistic: { label: "A logistic regression", note: "A smooth loss in a few coefficients.", settings: {} },
    network: {
      label: "A neural network",
      note: "A million weights, and a loss that averages over the data.",
      settings: { objective: "average", size: "large" },
    },
    portfolio: {
      label: "A portfolio",
      note: "The least variance, with a budget and a target return.",
      settings: { objective: "quadratic", constraints: "linear" },
    },
    timetable: {
      label: "A timetable",
      note: "Each class is in a room at an hour, or it is not.",
      settings: { unknown: "whole", objective: "linear" },
    },
    posterior: {
      label: "A posterior",
      note: "The answer is a spread of values, not one.",
      settings: { unknown: "distribution" },
    },
  },
};
