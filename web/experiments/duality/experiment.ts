import type { Experiment, ValuesOf } from "../experiment.ts";
import { model, regionView } from "../linear-program/parameters.ts";
import { numbers, orWord, view } from "../parameters.ts";

const WORKSHOP = "max 15t + 10c\nwood: 4t + 2c <= 20\nlabour: 3t + 3c <= 30";

const place = (label: string, about: string, fallback: string) => ({
  ...orWord(
    "optimum",
    numbers({
      label,
      about: `${about} For any model but the default, it starts at the optimum.`,
      default: fallback,
      min: -1e15,
      max: 1e15,
      count: { min: 1, max: 1000 },
    }),
  ),
  defaultFor: (earlier: Record<string, string>) => (earlier.model === WORKSHOP ? fallback : "optimum"),
});

const parameters = {
  model: model(WORKSHOP),
  point: place("Plan", "A point of the primal.", "2,4"),
  prices: place("Prices", "A point of the dual.", "4,2"),
  view: regionView,
  "dual-view": { ...view("The same for the dual."), label: "Dual view" },
} satisfies Experiment["parameters"];

export type DualityValues = ValuesOf<typeof parameters>;

export const duality: Experiment<typeof parameters> = {
  name: "duality",
  title: "Duality",
  summary: "See any linear program beside its dual, and close the gap between a plan and a set of prices.",
  module: "linear",
  parameters,
  presets: {
    workshop: {
      label: "A workshop",
      note: "Any feasible prices value the stock above any feasible plan's profit. Drag both until they meet.",
      settings: {},
    },
    degenerate: {
      label: "Many optimal prices",
      note: "Three lines meet at the best plan, and so a whole edge of the dual is optimal.",
      settings: { point: "optimum", prices: "4,2/3" },
    },
    diet: {
      label: "A diet",
      note: "The primal minimises, so the dual maximises, and bounds it from below.",
      settings: {
        model: "min 2oats + 3milk\nenergy: 4oats + 2milk >= 12\nprotein: oats + 3milk >= 8",
        point: "3,3",
        prices: "0.2,0.5",
      },
    },
    portfolio: {
      label: "One budget",
      note: "The price of money is the best rate of return.",
      settings: { model: "max 0.05bonds + 0.12shares + 0.08land\nbudget: bonds + shares + land <= 1000" },
    },
    signs: {
      label: "Equations and free variables",
      note: "An equation has a free price, and a free variable has an equation.",
      settings: { model: "max 2x + y\nx + y = 4\nx - y <= 2\nfree y" },
    },
    unbounded: {
      label: "Unbounded, and infeasible",
      note: "No prices can cap a profit that has no limit.",
      settings: { model: "max x + y\ny - x <= 2\nx - 2y <= 2" },
    },
  },
};
