import type { Experiment, ValuesOf } from "../experiment.ts";
import { seconds } from "../linear-program/parameters.ts";
import { formula, integer, lines, view } from "../parameters.ts";
import { forTables, tableParameters } from "../table/parameters.ts";
import { TABLE_LIMITS } from "../table/imported.ts";

/** Made up, to look like an enzyme's rate at several concentrations. */
const RATES = `dose,rate
0.5,1.9
1,3.2
2,5.3
3,6.1
5,7.9
8,8.8
12,9.9
20,10.4
30,11.1`;

const parameters = {
  model: forTables(
    lines({
      label: "Problem",
      about:
        "An objective after min or max and then constraints, one a line or between semicolons; or a curve to fit to a table, as in y ~ a + b*x.",
      accepts: "a typed problem, or the text of a CPLEX-LP or MPS file",
      opensFiles: "Open an LP or MPS file",
      default: "min (x - 2)^2 + (y - 1)^2\nx^2 <= y\nx + y <= 2",
    }),
    "y ~ a + b*x",
  ),
  start: {
    ...formula({
      label: "Start",
      about:
        "For a problem that is not linear. With auto, several starts are tried, and the best result is kept.",
      default: "auto",
    }),
    control: "text",
    accepts: "auto; a number for each variable, in alphabetical order; or name=number, with commas between",
  },
  steps: integer({ label: "Steps", about: "The most from each start.", default: "1000", min: 0, max: 1e6 }),
  seconds,
  view: view("The part of the plane on show, with two variables."),
  ...tableParameters,
} satisfies Experiment["parameters"];

export type WorkbenchValues = ValuesOf<typeof parameters>;

export const workbench: Experiment<typeof parameters> = {
  name: "workbench",
  title: "The workbench",
  summary: "Type any problem. It says which kind it is, solves it, and shows the evidence.",
  module: "workbench",
  parameters,
  tableShape: () => ({ target: "any", features: [0, TABLE_LIMITS.columns] }),
  presets: {
    constrained: {
      label: "Curved constraints",
      note: "Both constraints bind. The problem is convex, so the answer is global.",
      settings: {},
    },
    lp: {
      label: "A linear program",
      note: "The dual objective equals the primal one, which proves it optimal.",
      settings: { model: "max 300a + 500b\nassembly: 3a + 4b <= 1800\nchips: b <= 350" },
    },
    milp: {
      label: "Whole numbers",
      note: "Branch and bound closes the gap between its bound and its best point.",
      settings: { model: "max 5x + 8y\nx + y <= 6\n5x + 9y <= 45\nint x, y" },
    },
    qp: {
      label: "A portfolio",
      note: "The least variance for a given return is a quadratic program.",
      settings: {
        model:
          "min 0.04a^2 + 0.09b^2 + 0.01c^2 + 0.024a*b\nbudget: a + b + c = 1\nreturn: 0.06a + 0.1b + 0.02c >= 0.06\na, b, c >= 0",
      },
    },
    smooth: {
      label: "Two valleys",
      note: "The starts disagree. Give the start 1,1 to land in the worse valley.",
      settings: { model: "min (x^2 - 1)^2 + 0.3x + (y - x)^2" },
    },
    curve: {
      label: "A curve fit",
      note: "Names that are not columns are fitted, and get standard errors.",
      settings: { model: "rate ~ top * dose / (half + dose)", table: RATES },
    },
    infeasible: {
      label: "No feasible point",
      note: "The disc and the half-plane do not meet.",
      settings: { model: "min x + y\nx^2 + y^2 <= 1\nx + y >= 2" },
    },
  },
};
