import { labelledPoints } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, real, view } from "../parameters.ts";
import { forTables, tableParameters } from "../table/parameters.ts";

const APART =
  "-2.4,0.6,0; -1.9,-1.2,0; -1.6,1.7,0; -1.1,-0.2,0; -0.6,-1.9,0; 0.2,-1.5,0; 0.5,1.6,1; 1,0.3,1; 1.3,2.3,1; 2.2,-0.6,1; 2,1.1,1; 2.6,0.2,1";
const OVERLAPPING = `${APART}; 0.9,1.1,0; -0.9,0.9,1; -0.1,0.1,0`;

const parameters = {
  points: labelledPoints(APART, "Each is x, y and a class: 1, or for the other class 0 or −1."),
  margin: forTables(
    choice({
      label: "Margin",
      about: "A soft margin lets points inside, at a cost.",
      default: "hard",
      choices: { hard: "Hard", soft: "Soft" },
    }),
    "soft",
  ),
  cost: real({
    label: "Cost",
    symbol: "C",
    about: "Of each unit by which a point falls short of a soft margin.",
    default: "1",
    min: 1e-6,
    max: 1e6,
    slider: { min: 0.01, max: 100 },
  }),
  view: view("The part of the plane on show. With auto it is ±3, or wider to hold the points."),
  ...tableParameters,
} satisfies Experiment["parameters"];

export type SvmValues = ValuesOf<typeof parameters>;

export const svm: Experiment<typeof parameters> = {
  name: "svm",
  title: "Support vector machine",
  summary: "Drag points, and see that only those on the margin hold it in place.",
  module: "convex",
  parameters,
  tableShape: () => ({ target: "class", features: [1, 50] }),
  presets: {
    hard: {
      label: "The widest street",
      note: "Move a point that is not ringed, and nothing changes until it reaches the margin.",
      settings: {},
    },
    inseparable: {
      label: "No line will do",
      note: "The classes overlap, so the hard margin has no feasible point.",
      settings: { points: OVERLAPPING },
    },
    soft: {
      label: "A soft margin",
      note: "Points inside the margin push with the greatest force allowed, C.",
      settings: { points: OVERLAPPING, margin: "soft" },
    },
    triangle: {
      label: "Four points",
      note: "Small enough to check by hand: w = (1, 1), and α = (1, ½, ½, 0).",
      settings: { points: "0,0,0; 2,0,1; 0,2,1; 3,3,1", view: "-1.5,4,-1.5,4" },
    },
  },
};
