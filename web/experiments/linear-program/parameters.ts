// What the widgets on linear models share.
import type { Settings } from "../experiment.ts";
import { integer, lines, real, view } from "../parameters.ts";

export const model = (fallback: string) =>
  lines({
    label: "Model",
    about:
      "An objective after max or min, and then constraints, one a line or between semicolons. Variables are at least 0 unless declared free. They can also be declared int or binary.",
    accepts: "a typed model, or the text of a CPLEX-LP or MPS file",
    opensFiles: "Open an LP or MPS file",
    default: fallback,
  });

export const regionView = view(
  "The part of the plane on show, with two variables. With auto it holds the feasible region.",
);

export const nodes = integer({
  label: "Nodes",
  about: "The most nodes that branch and bound may solve.",
  default: "1000000",
  min: 1,
  max: 5e6,
});

export const seconds = real({
  label: "Seconds",
  about: "The longest that branch and bound may work.",
  default: "30",
  min: 0.001,
  max: 86_400,
});

/** An LP of this size takes a few milliseconds at most. An integer program of any size can take long. */
export const isInstant = ({ model: text = "" }: Settings) =>
  text.length < 40_000 && !/\b(?:int|bin|gen|bv\b|[ul]i\b)/i.test(text);
