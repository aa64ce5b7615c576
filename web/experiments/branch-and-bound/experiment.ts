import type { Experiment, ValuesOf } from "../experiment.ts";
import { model, nodes, regionView, seconds } from "../linear-program/parameters.ts";
import { choice } from "../parameters.ts";

const parameters = {
  model: model("max 5x + 8y\ncrew: x + y <= 6\nmoney: 5x + 9y <= 45\nint x, y"),
  order: choice({
    label: "Next node",
    about: "Which open node is solved next. Auto is the best bound, with dives beyond 12 rows or variables.",
    default: "auto",
    choices: { auto: "Automatic", best: "Best bound", depth: "Depth first" },
  }),
  branching: choice({
    label: "Branch on",
    about:
      "Which fractional variable is split. Auto is the most fractional up to 12 rows and variables. With pseudocosts, bounds are also tightened.",
    default: "auto",
    choices: { auto: "Automatic", fractional: "Most fractional", pseudocost: "Pseudocosts" },
  }),
  nodes,
  seconds,
  view: regionView,
} satisfies Experiment["parameters"];

export type BranchAndBoundValues = ValuesOf<typeof parameters>;

const KNAPSACK =
  "max 16a + 22b + 12c + 8d + 11e + 19f\nweight: 5a + 7b + 4c + 3d + 4e + 6f <= 14\nbinary a, b, c, d, e, f";

export const branchAndBound: Experiment<typeof parameters> = {
  name: "branch-and-bound",
  title: "Branch and bound",
  summary: "Type an integer program, and watch the tree grow and be pruned.",
  module: "linear",
  parameters,
  presets: {
    rounding: {
      label: "Rounding fails",
      note: "The relaxation ends at (2.25, 3.75), but the best whole point is far from there.",
      settings: {},
    },
    projects: {
      label: "Four projects",
      note: "Two selections tie at 13, and the relaxation does no better.",
      settings: {
        model:
          "max 9A + 5B + 4C + 4D\nbudget: 7A + 4B + 3C + 3D <= 10\nrivals: A + D <= 1\nneeds: B <= C\nbinary A, B, C, D",
      },
    },
    knapsack: {
      label: "A knapsack",
      note: "Bounds rule out most of the 64 selections unseen.",
      settings: { model: KNAPSACK },
    },
    "fixed-charge": {
      label: "A fixed charge, by big-M",
      note: "A machine costs 30 to start. With M far above the real capacity, the relaxation hardly pays for it.",
      settings: {
        model: "min 2x + 3y + 30u + 10v\ndemand: x + y >= 15\nx <= 1000u\ny <= 1000v\nbinary u, v",
      },
    },
    mixed: {
      label: "Only x is whole",
      note: "The feasible set is a row of segments.",
      settings: { model: "max 4x + 3y\n2x + y <= 8.6\nx + 3y <= 12\nint x" },
    },
    empty: {
      label: "No whole point",
      note: "The region is not empty, but it slips between the lattice points.",
      settings: { model: "max x + y\n1 <= 4x - 4y <= 3\nx + y <= 4\n0 <= x <= 3; 0 <= y <= 3\nint x, y" },
    },
    limit: {
      label: "Stopped early",
      note: "It has a good selection and a bound, but no proof.",
      settings: { model: KNAPSACK, order: "depth", nodes: "8" },
    },
  },
};
