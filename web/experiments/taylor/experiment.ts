import { domain } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { formula, real } from "../parameters.ts";

const parameters = {
  formula: formula({
    label: "Function",
    symbol: "f(x)",
    about: "A function of x.",
    default: "x^4/4 - x^3/3 - x^2 + 1",
  }),
  point: real({
    label: "Point",
    symbol: "a",
    about: "Where the tangent and the parabola touch.",
    default: "1.4",
    min: -1e6,
    max: 1e6,
  }),
  interval: domain("-2,3"),
} satisfies Experiment["parameters"];

export type TaylorValues = ValuesOf<typeof parameters>;

export const taylor: Experiment<typeof parameters> = {
  name: "taylor",
  title: "A function and its approximations",
  summary: "Critical points, the tangent and the parabola of any function of one variable.",
  module: "calculus",
  parameters,
  presets: {
    wells: {
      label: "Two wells",
      note: "Both are local minima. Only the deeper one is global.",
      settings: {},
    },
    square: {
      label: "A parabola",
      note: "Its second-order approximation is the function itself, wherever you take it.",
      settings: { formula: "(x - 3)^2", point: "4.5", interval: "0,6" },
    },
    cube: {
      label: "A silent test",
      note: "At 0 the slope and the curvature both vanish. It is neither a minimum nor a maximum.",
      settings: { formula: "x^3", point: "0.6", interval: "-1.5,1.5" },
    },
    quartic: {
      label: "A flat minimum",
      note: "The test is just as silent here, yet 0 is a minimum.",
      settings: { formula: "x^4", point: "0.6", interval: "-1.5,1.5" },
    },
    kink: {
      label: "A kink",
      note: "A minimum can also sit where there is no derivative.",
      settings: { formula: "|x - 1| + x^2/4", point: "2", interval: "-2,3" },
    },
    exponential: {
      label: "eˣ − 2x − 5",
      note: "The slope eˣ − 2 crosses zero once, at ln 2.",
      settings: { formula: "exp(x) - 2x - 5", point: "1.5", interval: "-2,2.5" },
    },
  },
};
