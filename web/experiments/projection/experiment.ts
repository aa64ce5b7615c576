import { place, rate, steps } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, formula, interval, real, view } from "../parameters.ts";

const parameters = {
  formula: formula({
    label: "Function",
    symbol: "f(x, y)",
    about: "The function to minimise.",
    default: "(x - 2)^2 + 3(y - 0.8)^2",
  }),
  set: choice({
    label: "Set",
    about: "Where the point must stay.",
    default: "ball",
    choices: { ball: "Ball", box: "Box", simplex: "Simplex" },
  }),
  radius: real({
    label: "Radius",
    about: "Of the ball, about the origin.",
    default: "1.2",
    min: 1e-6,
    max: 1e6,
    slider: { min: 0.1, max: 3, step: 0.05 },
  }),
  bounds: interval({
    label: "Bounds",
    about: "Of the box, for both coordinates.",
    default: "-1,1",
    min: -1e6,
    max: 1e6,
  }),
  start: place("Start", "The first point. It is projected on the set.", "-0.8,-0.7"),
  rate: rate("0.12", { min: 0, max: 0.5, step: 0.005 }),
  steps: steps("15"),
  view: view("The part of the plane on show. With auto it holds the set."),
} satisfies Experiment["parameters"];

export type ProjectionValues = ValuesOf<typeof parameters>;

export const projection: Experiment<typeof parameters> = {
  name: "projection",
  title: "Projected gradient descent",
  summary: "Step as usual, and then go back to the nearest point of the set.",
  module: "models",
  parameters,
  presets: {
    ball: {
      label: "A ball that binds",
      note: "At the end the step points straight out, and the projection undoes all of it.",
      settings: {},
    },
    box: {
      label: "A box",
      note: "Each coordinate is clipped by itself, so the point slides along the wall.",
      settings: { set: "box" },
    },
    simplex: {
      label: "The simplex",
      note: "Two shares that are not negative and sum to 1: a segment.",
      settings: { set: "simplex", start: "0,1" },
    },
    slack: {
      label: "A constraint that does not bind",
      note: "The minimum is inside, so the projection never acts.",
      settings: { radius: "2.6", steps: "30" },
    },
  },
};
