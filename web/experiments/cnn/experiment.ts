import type { Experiment, ValuesOf } from "../experiment.ts";
import { training, weights } from "../learning/parameters.ts";
import { BadValue, type Parameter, real, rows } from "../parameters.ts";

export const TRAINING_ROWS = 60_000;
export const TEST_ROWS = 10_000;

/** Strokes of a few digits, on a pad 100 wide, with y downwards. */
export const EXAMPLES = [
  "14,12; 26,7; 38,10; 40,20; 32,28; 24,30; 36,33; 43,42; 39,53; 26,57; 13,52",
  "55,48; 72,46; 90,45; 80,62; 73,78; 69,92",
  "44,14; 34,34; 25,52; 46,53; 68,51 | 56,22; 55,50; 54,84",
  "30,32; 40,18; 58,16; 67,28; 61,45; 44,62; 29,78; 52,78; 75,77",
  "66,62; 58,62; 50,63; 48,74; 58,73; 65,79; 62,89; 53,92; 46,89",
];

const stroke = rows({
  label: "",
  about: "",
  default: "",
  min: -1e4,
  max: 1e4,
  width: 2,
  count: { min: 1, max: 2000 },
});
const drawing: Parameter<number[][][]> = {
  label: "Drawing",
  about: "The digit to read, on a pad 100 wide, with y downwards.",
  accepts: "strokes with | between, each of points x,y with semicolons between",
  control: "text",
  default: EXAMPLES[0] ?? "",
  viewOnly: true,
  read(text) {
    const strokes = text.split("|").filter((each) => each.trim());
    if (strokes.length > 100) throw new BadValue("There can be at most 100 strokes.");
    return strokes.map((each) => stroke.read(each));
  },
};

const parameters = {
  weights,
  ...training({ rate: "1e-3", batch: "128" }),
  epochs: real({
    label: "Epochs",
    about: "Passes through the 60,000 training digits. With 0, the weights are only tested.",
    default: "5",
    min: 0,
    max: 100,
  }),
  drawing,
} satisfies Experiment["parameters"];

export type CnnValues = ValuesOf<typeof parameters>;

export const stepsOf = ({ epochs, batch }: CnnValues) => Math.floor((epochs * TRAINING_ROWS) / batch);

export const cnn: Experiment<typeof parameters> = {
  name: "cnn",
  title: "Reading digits",
  summary: "Train a convolutional network on all of MNIST, and have it read a digit that you draw.",
  module: "learning",
  hasWeights: true,
  readsMnist: true,
  parameters,
  dataFor: (values) => (values.weights === "trained" ? ["weights/cnn"] : []),
  presets: {
    fresh: {
      label: "Train from scratch",
      note: "Play downloads 11 MB of digits, and starts as the first arrive. Watch the reading of your drawing improve.",
      settings: {},
    },
    trained: {
      label: "Trained beforehand",
      note: "These weights come from five epochs of this same widget. Draw a digit, anywhere on the pad.",
      settings: { weights: "trained" },
    },
    plain: {
      label: "Without Adam",
      note: "Plain descent needs a rate a hundred times as large, and is still slower.",
      settings: { method: "gd", rate: "0.1", epochs: "1" },
    },
    "too-fast": {
      label: "A rate that blows up",
      note: "The loss leaps within a few steps, the units switch off for good, and the run is stopped.",
      settings: { method: "momentum", rate: "10" },
    },
  },
};
