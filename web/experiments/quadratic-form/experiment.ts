import { place, turn } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { real, view } from "../parameters.ts";

const entry = (symbol: string, fallback: string) =>
  real({
    label: "Entry",
    symbol,
    about: "An entry of A, by row and column.",
    default: fallback,
    min: -1e6,
    max: 1e6,
    slider: { min: -3, max: 3, step: 0.1 },
  });

const parameters = {
  a11: entry("a₁₁", "2"),
  a12: entry("a₁₂", "1.5"),
  a21: entry("a₂₁", "0.5"),
  a22: entry("a₂₂", "1"),
  point: place("Point", "Where the gradient is checked.", "1,1.5"),
  view: view("The part of the plane on show. With auto it is ±3."),
  turn,
} satisfies Experiment["parameters"];

export type QuadraticFormValues = ValuesOf<typeof parameters>;

export const quadraticForm: Experiment<typeof parameters> = {
  name: "quadratic-form",
  title: "A quadratic form",
  summary: "Edit a matrix A, and see the shape, the eigenvectors and the gradient of xᵀAx.",
  module: "smooth",
  parameters,
  presets: {
    bowl: {
      label: "A bowl",
      note: "A is not symmetric, so 2Ax is not the gradient. Only a₁₂ + a₂₁ shapes the surface.",
      settings: {},
    },
    symmetric: {
      label: "Its symmetric twin",
      note: "The same surface. Now 2Ax is the gradient too.",
      settings: { a12: "1", a21: "1" },
    },
    saddle: {
      label: "A saddle",
      note: "Every entry is positive, and yet one eigenvalue is negative.",
      settings: { a11: "1", a12: "2", a21: "2", a22: "1" },
    },
    trough: {
      label: "A trough",
      note: "A zero eigenvalue gives a whole line of minima.",
      settings: { a11: "1", a12: "1", a21: "1", a22: "1" },
    },
    dome: {
      label: "A dome",
      note: "Both eigenvalues are negative.",
      settings: { a11: "-1", a12: "0.5", a21: "0.5", a22: "-2" },
    },
  },
};
