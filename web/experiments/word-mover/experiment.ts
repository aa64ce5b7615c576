import type { Experiment, ValuesOf } from "../experiment.ts";
import { flag, integer, lines } from "../parameters.ts";
import { sinkhornParameters } from "../transport/parameters.ts";

export const MOST_TEXTS = 12;

const parameters = {
  text: {
    ...lines({
      label: "Text",
      about: "The one that the others are compared with.",
      accepts: "a text of up to 200 different words",
      default: "A senator talks to reporters in Texas.",
    }),
    control: "text" as const,
  },
  others: lines({
    label: "Compared with",
    about: "One text on each line.",
    accepts: `up to ${MOST_TEXTS} lines`,
    default:
      "The congressman meets journalists in Houston.\nOur team lost a match in Spain.\nAn apple is a fruit, and a banana is food.",
  }),
  common: flag({
    label: "Count common words",
    about: "Such as the, of and is, which are otherwise left out.",
    default: "false",
  }),
  ...sinkhornParameters("0.1"),
  vectors: lines({
    label: "Own vectors",
    about: "In place of GloVe's. A line has a word and then its numbers, with spaces between.",
    accepts: "lines as in a GloVe file",
    default: "",
  }),
  shown: integer({
    label: "Shown",
    about: "Which of the others has its plan drawn.",
    default: "1",
    min: 1,
    max: MOST_TEXTS,
    viewOnly: true,
  }),
};

export type WordMoverValues = ValuesOf<typeof parameters>;

export const wordMover: Experiment<typeof parameters> = {
  name: "word-mover",
  title: "The word mover's distance",
  summary: "Type sentences, and see how far the words of one must move to become the other.",
  module: "transport",
  parameters,
  dataFor: ({ vectors }) => (vectors.trim() ? [] : ["glove/words", "glove/vectors"]),
  presets: {
    news: {
      label: "The same news in other words",
      note: "No word that counts is shared, yet each finds its counterpart.",
      settings: {},
    },
    royal: {
      label: "Kings and apples",
      note: "With unequal numbers of words, a word's mass has to split.",
      settings: { text: "king queen", others: "prince royalty\napple fruit\nking queen prince" },
    },
    order: {
      label: "Order is lost",
      note: "A text is only a bag of words, and opposites keep similar company.",
      settings: {
        text: "The dog bit the man.",
        others: "The man bit the dog.\nThe cat bit the woman.\nThe dog loved the man.",
      },
    },
    itself: {
      label: "A text and itself",
      note: "The exact distance is 0. Sinkhorn's cost is not, since its plan is blurred.",
      settings: { others: "A senator talks to reporters in Texas.", epsilon: "2" },
    },
  },
};
