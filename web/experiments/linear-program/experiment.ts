import { stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, flag, integer, names } from "../parameters.ts";
import { isInstant, model, nodes, regionView, seconds } from "./parameters.ts";

const parameters = {
  model: model("max 300a + 500b\nassembly: 3a + 4b <= 1800\ncards: b <= 350\ntesting: a + b <= 1000"),
  rule: choice({
    label: "Pivot rule",
    about:
      "Which improving variable enters. Auto is Dantzig's up to 12 rows and variables, and steepest edge beyond.",
    default: "auto",
    choices: {
      auto: "Automatic",
      dantzig: "Largest gain (Dantzig)",
      bland: "First that gains (Bland)",
      steepest: "Steepest edge",
    },
  }),
  pivots: names({
    label: "Own pivots",
    about:
      "The variables that enter first, in order. A slack goes by its row's name. The rule chooses the rest.",
    default: "",
    count: { min: 0, max: 1000 },
  }),
  steps: { ...stepLimit("1000000"), label: "Pivots", about: "The most pivots to make." },
  ranges: choice({
    label: "Ranges",
    about:
      "Whether to find the ranges, and to settle whether the optimum and the duals are unique. Auto does up to 100 rows.",
    default: "auto",
    choices: { auto: "Up to 100 rows", true: "Always", false: "Never" },
  }),
  relax: flag({
    label: "Drop integrality",
    about: "Otherwise a model with integer variables goes on to branch and bound.",
    default: "false",
  }),
  nodes,
  seconds,
  resource: integer({
    label: "Resource",
    about: "The row, from 1, whose right-hand side the objective is plotted against.",
    default: "1",
    min: 1,
    max: 100,
    viewOnly: true,
  }),
  view: regionView,
} satisfies Experiment["parameters"];

export type LinearProgramValues = ValuesOf<typeof parameters>;

export const linearProgram: Experiment<typeof parameters> = {
  name: "linear-program",
  title: "Linear program",
  summary: "Type a model or drag its constraints, and follow the simplex method from vertex to vertex.",
  module: "linear",
  parameters,
  isInstant,
  presets: {
    laptops: {
      label: "Two laptops",
      note: "Two pivots reach the best corner. Testing is not scarce, so it has no price.",
      settings: {},
    },
    diet: {
      label: "A cheapest diet",
      note: "The origin is not feasible, so phase 1 must first find a corner that is.",
      settings: {
        model:
          "min 2oats + 3milk\nenergy: 4oats + 2milk >= 12\nprotein: oats + 3milk >= 8\nbulk: oats + milk <= 7",
      },
    },
    tie: {
      label: "A whole edge is best",
      note: "The objective is parallel to a constraint.",
      settings: { model: "max 3x + 3y\nshared: x + y <= 5\nleft: x <= 4\nright: y <= 3" },
    },
    degenerate: {
      label: "A degenerate vertex",
      note: "Three lines meet at the optimum. A unit more wood gains 2.5, but a unit less loses 5.",
      settings: { model: "max 15t + 10c\nwood: 4t + 2c <= 20\nlabour: 3t + 3c <= 30" },
    },
    unbounded: {
      label: "Unbounded",
      note: "Nothing stops the entering variable, and its edge is a ray.",
      settings: { model: "max x + y\nupper: y - x <= 2\nlower: x - 2y <= 2" },
    },
    infeasible: {
      label: "Infeasible",
      note: "A weighted sum of the rows contradicts itself.",
      settings: { model: "max x + y\ntime: x + 2y <= 4\nspace: 3x + y <= 6\norders: x + y >= 4" },
    },
    "klee-minty": {
      label: "The long way round",
      note: "Dantzig's rule visits all eight corners of this squashed cube. One good pivot would do.",
      settings: { model: "max 4x + 2y + z\nx <= 5\n4x + y <= 25\n8x + 4y + z <= 125", resource: "3" },
    },
    cycling: {
      label: "Beale's cycle",
      note: "After six pivots the tableau is back where it began. Bland's rule breaks the cycle.",
      settings: {
        model:
          "min -3/4 a + 150b - 1/50 c + 6d\n1/4 a - 60b - 1/25 c + 9d <= 0\n1/2 a - 90b - 1/50 c + 3d <= 0\nc <= 1",
      },
    },
  },
};
