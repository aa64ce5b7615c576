import type { Experiment, ValuesOf } from "../experiment.ts";
import { numbers, real } from "../parameters.ts";

const parameters = {
  values: numbers({
    label: "Costs",
    symbol: "v",
    about: "The cost of each choice. Lower ones get more.",
    default: "1,2,3",
    min: -1e9,
    max: 1e9,
    count: { min: 2, max: 100 },
  }),
  temperature: real({
    label: "Temperature",

    about: "The weight of the entropy.",
    default: "1",
    min: 0,
    max: 1e9,
    slider: { min: 0.02, max: 50 },
  }),
} satisfies Experiment["parameters"];

export type SoftmaxValues = ValuesOf<typeof parameters>;

export const softmax: Experiment<typeof parameters> = {
  name: "softmax",
  title: "Softmax",
  summary: "Drag the costs and change the temperature, to move the choice between a vertex and the centre.",
  module: "linear",
  parameters,
  presets: {
    warm: {
      label: "Three choices",
      note: "Entropy curves the contours, and pulls the optimum in from the corner.",
      settings: {},
    },
    cold: {
      label: "Cold",
      note: "Nearly a linear program: straight contours, and the best vertex.",
      settings: { temperature: "0.1" },
    },
    hot: {
      label: "Hot",
      note: "The costs hardly count, and the shares are nearly equal.",
      settings: { temperature: "20" },
    },
    huge: {
      label: "Costs that would underflow",
      note: "exp(−1000) is 0 in a computer. Only differences matter, so the shares are as before.",
      settings: { values: "1001,1002,1003" },
    },
    many: {
      label: "Seven choices",
      note: "As it cools, the choices drop out from the dearest down.",
      settings: { values: "2,0.5,3,1,0.8,2.5,1.6", temperature: "0.5" },
    },
  },
};
