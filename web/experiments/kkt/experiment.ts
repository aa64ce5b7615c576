import { stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { flag, formula, lines, numbers, orWord, view } from "../parameters.ts";

const coordinates = { min: -1e9, max: 1e9, count: { min: 1, max: 50 } };

const parameters = {
  formula: formula({
    label: "Objective",
    symbol: "f",
    about: "A function of x and y, or of x1, x2, …",
    default: "(x-2)^2 + (y-1)^2",
  }),
  constraints: lines({
    label: "Subject to",
    about: "Formulas compared by <=, >= or =, one comparison a line or between semicolons.",
    accepts: "up to 100 comparisons",
    default: "x^2 <= y\nx + y <= 2",
  }),
  maximise: flag({
    label: "Maximise",
    about: "The multipliers are then those of minimising −f.",
    default: "false",
  }),
  start: {
    ...numbers({
      label: "Start",
      about:
        "Where the solver starts. It need not be feasible. Its length is the number of variables, and the default is their origin.",
      default: "0,0",
      ...coordinates,
    }),
    defaultFor: ({ formula: objective = "", constraints = "" }) => {
      const text = `${objective} ${constraints}`.replace(/[\u2080-\u2089]/g, (digit) =>
        digit.normalize("NFKD"),
      );
      const highest = Math.max(
        2,
        text.includes("z") ? 3 : 0, // no function has a z in its name

        ...Array.from(text.matchAll(/x_?(\d\d?)/g), ([, index]) => Number(index)),
      );
      return Array<number>(highest).fill(0).join(",");
    },
  },
  point: orWord(
    "optimum",
    numbers({
      label: "Point",
      about: "Where the conditions are checked.",
      default: "optimum",
      viewOnly: true,
      ...coordinates,
    }),
  ),
  steps: stepLimit("300", 10_000),
  view: view("The part of the plane on show. With auto it is around the solution."),
} satisfies Experiment["parameters"];

export type KktValues = ValuesOf<typeof parameters>;

export const kkt: Experiment<typeof parameters> = {
  name: "kkt",
  title: "The KKT conditions",
  summary: "Type an objective and constraints, and drag a point to see which condition fails there.",
  module: "convex",
  parameters,
  presets: {
    corner: {
      label: "Two constraints bind",
      note: "The pull downhill is exactly met by the two walls. Drag the point along them.",
      settings: {},
    },
    slack: {
      label: "Nothing binds",
      note: "The lowest point is inside, so the gradient and every multiplier are 0.",
      settings: { formula: "x^2 + (y-1)^2", start: "1,0" },
    },
    sign: {
      label: "The wrong sign",
      note: "The gradients line up at the top of the disc too, but the wall would have to pull.",
      settings: { formula: "x + y", constraints: "x^2 + y^2 <= 2", point: "1,1", view: "-2.5,2.5,-2.5,2.5" },
    },
    equation: {
      label: "An equation",
      note: "The largest rectangle of a given perimeter. An equation's multiplier may have either sign.",
      settings: { formula: "x y", constraints: "x + y = 4", maximise: "true" },
    },
    nonconvex: {
      label: "KKT, but not best",
      note: "The feasible set is not convex. All the conditions hold at the point, yet it is no minimum.",
      settings: {
        formula: "(x-0.5)^2 + y^2",
        constraints: "x^2 + y^2 >= 4",
        start: "1,1",
        point: "-2,0",
        view: "-3.5,3.5,-3.5,3.5",
      },
    },
    touching: {
      label: "Best, but not KKT",
      note: "The discs share one point. Their walls push sideways, and cannot balance a pull downwards.",
      settings: {
        formula: "y",
        constraints: "(x-1)^2 + y^2 <= 1\n(x+1)^2 + y^2 <= 1",
        start: "0.5,1",
        point: "0,0",
        view: "-2.5,2.5,-2.5,2.5",
      },
    },
  },
};
