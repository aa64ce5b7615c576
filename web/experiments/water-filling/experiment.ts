import type { Experiment, ValuesOf } from "../experiment.ts";
import { numbers, real } from "../parameters.ts";

const parameters = {
  noise: numbers({
    label: "Noise",
    symbol: "σ²",
    about: "Each channel's noise variance.",
    default: "1,2,3,6",
    min: 1e-9,
    max: 1e9,
    count: { min: 1, max: 100 },
  }),
  budget: real({
    label: "Budget",
    symbol: "P",
    about: "The total power.",
    default: "5",
    min: 0,
    max: 1e9,
    slider: { min: 0, max: 20, step: 0.1 },
  }),
} satisfies Experiment["parameters"];

export type WaterFillingValues = ValuesOf<typeof parameters>;

export const waterFilling: Experiment<typeof parameters> = {
  name: "water-filling",
  title: "Water-filling",
  summary: "Drag the noise floors and the level, to share power between channels.",
  module: "convex",
  parameters,
  presets: {
    "one-dry": {
      label: "One channel stays dry",
      note: "Its floor is above the water, so it gets nothing, and its multiplier is positive.",
      settings: {},
    },
    poor: {
      label: "A small budget",
      note: "All of it goes to the quietest channel.",
      settings: { budget: "0.8" },
    },
    rich: {
      label: "A large budget",
      note: "Every channel is wet, and an equal split is nearly as good.",
      settings: { budget: "20" },
    },
    many: {
      label: "Twelve channels",
      note: "One level serves them all.",
      settings: { noise: "3,1.5,0.8,1.2,2.6,4.5,5,3.4,1.9,1,2.2,3.8", budget: "9" },
    },
  },
};
