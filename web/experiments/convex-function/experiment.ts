import { domain } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { formula, point } from "../parameters.ts";

const parameters = {
  formula: formula({ label: "Function", symbol: "f(x)", about: "A function of x.", default: "x log(x)" }),
  chord: point({
    label: "Chord",
    about: "The two values of x that the chord joins. The tangent is at the first.",
    default: "0.6,2.5",
    min: -1e6,
    max: 1e6,
  }),
  interval: domain("0,3"),
} satisfies Experiment["parameters"];

export type ConvexFunctionValues = ValuesOf<typeof parameters>;

export const convexFunction: Experiment<typeof parameters> = {
  name: "convex-function",
  title: "Convex functions",
  summary: "Test any function by its chords, its tangents and its curvature.",
  module: "calculus",
  parameters,
  presets: {
    entropy: {
      label: "x log x",
      note: "Every chord lies above the graph, and every tangent below.",
      settings: {},
    },
    softplus: {
      label: "Softplus",
      note: "Convex, and without a minimum.",
      settings: { formula: "log(1 + exp(x))", chord: "-1,3", interval: "-4,4" },
    },
    absolute: {
      label: "The absolute value",
      note: "Convex, though it has no derivative at its minimum.",
      settings: { formula: "|x|", chord: "-1,2", interval: "-3,3" },
    },
    wiggle: {
      label: "Nearly convex",
      note: "This chord passes, but the hunt finds one that does not.",
      settings: { formula: "x^2 + 0.4sin(3x)", chord: "-1.5,2", interval: "-2.5,2.5" },
    },
    hidden: {
      label: "A failed hunt",
      note: "The hunt finds nothing here. Widen the interval to -3,3, and it does.",
      settings: { formula: "x^2 - x^4/20", chord: "-0.5,1.2", interval: "-1.5,1.5" },
    },
  },
};
