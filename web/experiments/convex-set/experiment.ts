import type { Experiment, ValuesOf } from "../experiment.ts";
import { choice, rows } from "../parameters.ts";

const SHAPES = {
  polygon: "Polygon (editable)",
  ball: "Ball",
  "shifted-ball": "Another ball",
  diamond: "Ball of the 1-norm",
  box: "Box",
  "half-plane": "Half-plane",
  slab: "Slab",
  orthant: "Orthant",
  simplex: "Triangle",
  ring: "Ring",
};

/** The part of the plane on show, and searched for a counterexample. */
export const REACH = 2;

const parameters = {
  shape: choice({ label: "Set", about: "The first shape.", default: "polygon", choices: SHAPES }),
  other: choice({
    label: "Second set",
    about: "A shape to combine it with.",
    default: "none",
    choices: { none: "None", ...SHAPES },
  }),
  combine: choice({
    label: "Take their",
    about: "How the two are combined.",
    default: "intersection",
    choices: { intersection: "Intersection", union: "Union" },
  }),
  vertices: rows({
    label: "Vertices",
    about: "The corners of the polygon, in order.",
    default: "-1.5,-1; 1.4,-1.3; 1.5,1.2; 0.1,0.1; -1.2,1.4",
    min: -REACH,
    max: REACH,
    width: 2,
    count: { min: 3, max: 20 },
  }),
  segment: rows({
    label: "Segment",
    about: "The two ends of the segment.",
    default: "-1,0.8; 1.2,0.6",
    min: -REACH,
    max: REACH,
    width: 2,
    count: { min: 2, max: 2 },
  }),
} satisfies Experiment["parameters"];

export type ConvexSetValues = ValuesOf<typeof parameters>;

export const convexSet: Experiment<typeof parameters> = {
  name: "convex-set",
  title: "Convex sets",
  summary: "Drag a segment, and try to make it leave the set.",
  module: "calculus",
  parameters,
  presets: {
    dent: {
      label: "A polygon with a dent",
      note: "One segment that leaves is enough. Drag the dent outwards until none does.",
      settings: {},
    },
    diamond: {
      label: "A ball with corners",
      note: "Corners are no obstacle: the ball of any norm is convex.",
      settings: { shape: "diamond", segment: "-1.2,0.1; 0.2,1.1" },
    },
    intersection: {
      label: "An intersection",
      note: "A segment that stays in each of two sets stays in both.",
      settings: { shape: "ball", other: "half-plane", segment: "-0.6,0.9; 0.8,-0.7" },
    },
    union: {
      label: "A union",
      note: "Each part is convex, but their union is not.",
      settings: { shape: "slab", other: "box", combine: "union", segment: "-0.9,0.9; 1.4,1.8" },
    },
    ring: {
      label: "A ring",
      note: "A convex set has no holes.",
      settings: { shape: "ring", segment: "-1.1,0.2; 1,-0.4" },
    },
  },
};
