import { place, turn } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { formula, view } from "../parameters.ts";

const parameters = {
  formula: formula({
    label: "Function",
    symbol: "f(x, y)",
    about: "A function of x and y.",
    default: "x^2 + y^2",
  }),
  point: place("Point", "Where the derivatives are taken.", "1.5,1"),
  view: view("The part of the plane on show. With auto it is ±3."),
  turn,
} satisfies Experiment["parameters"];

export type SurfaceValues = ValuesOf<typeof parameters>;

export const surface: Experiment<typeof parameters> = {
  name: "surface",
  title: "A surface and its derivatives",
  summary: "The gradient field, the tangent plane and the Hessian's axes of any function of two variables.",
  module: "smooth",
  parameters,
  presets: {
    bowl: {
      label: "A bowl",
      note: "The gradient points straight away from the bottom, and grows with the distance.",
      settings: {},
    },
    valley: {
      label: "A tilted valley",
      note: "The gradient crosses the contours at right angles, but does not aim at the minimum.",
      settings: { formula: "x^2 + 2y^2 + 2x y", point: "2,-0.4" },
    },
    saddle: {
      label: "A saddle",
      note: "The tangent plane is level at the origin, yet the surface cuts through it.",
      settings: { formula: "x^2 - y^2", point: "0,0" },
    },
    hills: {
      label: "Hills and hollows",
      note: "Drag the point about, and watch the Hessian's signs change.",
      settings: { formula: "sin(x) cos(y)", point: "1,0.5" },
    },
    monkey: {
      label: "A monkey saddle",
      note: "The Hessian at the origin is zero, so the test is silent.",
      settings: { formula: "x^3 - 3x y^2", point: "0,0" },
    },
  },
};
