import { rate, seed } from "../common-parameters.ts";
import type { Experiment, Settings, ValuesOf } from "../experiment.ts";
import { type Parameter, choice, flag, integer, lines, real, rows } from "../parameters.ts";

/** So few ratings that they are shown as a table, and stepped through one by one. */
export const isToy = ({ data, ratings = "" }: Partial<Settings>) =>
  data !== "movielens" && ratings.length < 400;

/** Its default is another for a toy, and may be another again for Adam. */
const following = <T>(parameter: Parameter<T>, toy: string, adam = parameter.default): Parameter<T> => ({
  ...parameter,
  about: `${parameter.about} The default for a toy table is ${toy}${adam === parameter.default ? "" : `, and for Adam ${adam}`}.`,
  defaultFor: (earlier) =>
    earlier.method === "adam" && adam !== parameter.default ? adam : isToy(earlier) ? toy : parameter.default,
});

const parameters = {
  data: choice({
    label: "Data",
    about: "The ratings below, or the small edition of MovieLens.",
    default: "ratings",
    choices: { ratings: "These ratings", movielens: "MovieLens" },
  }),
  ratings: lines({
    label: "Ratings",
    about: "A line has a user, an item and a rating. A header is optional, and further columns are ignored.",
    accepts: "up to 2 million lines, as in MovieLens's u.data or ratings.csv",
    opensFiles: "Open u.data or ratings.csv",
    default: "1,A,5\n1,B,4\n1,D,1\n2,A,4\n2,C,1\n2,D,2\n3,A,1\n3,B,2\n3,D,5\n4,B,1\n4,C,5\n4,D,4",
  }),
  method: choice({
    label: "Method",
    about: "SGD takes one rating at a time. Adam takes a batch, and moves every parameter.",
    default: "sgd",
    choices: { sgd: "SGD, by rating", adam: "Adam" },
  }),
  factors: following(
    integer({
      label: "Factors",
      symbol: "k",
      about: "For each user and item.",
      default: "50",
      min: 1,
      max: 200,
      slider: { min: 1, max: 100, step: 1 },
    }),
    "2",
  ),
  biases: following(
    flag({ label: "Biases", about: "A mean, and an offset for each user and item.", default: "true" }),
    "false",
  ),
  rate: following(rate("0.005", { min: 1e-4, max: 0.3 }), "0.03", "1e-3"),
  penalty: following(
    real({
      label: "Penalty",
      symbol: "λ",
      about: "For SGD, on a vector at each of its ratings. For Adam, on the mean square of the factors.",
      default: "0.1",
      min: 0,
      max: 1e6,
      slider: { min: 1e-3, max: 100 },
    }),
    "0.02",
    "10",
  ),
  epochs: following(
    integer({
      label: "Epochs",
      about: "Passes through the training ratings.",
      default: "40",
      min: 0,
      max: 10_000,
    }),
    "60",
    "10",
  ),
  holdout: following(
    real({
      label: "Held out",
      about: "The share of the ratings that is kept for testing.",
      default: "0.2",
      min: 0,
      max: 0.9,
    }),
    "0",
  ),
  batch: integer({ label: "Batch", about: "For Adam.", default: "128", min: 1, max: 100_000 }),
  spread: real({
    label: "Start sd",
    about: "The factors start normal, with this standard deviation.",
    default: "0.1",
    min: 0,
    max: 100,
  }),
  seed,
  user: integer({
    label: "User",
    about: "Whose recommendations are shown, counting from 1 in order of appearance.",
    default: "1",
    min: 1,
    max: 2e6,
    viewOnly: true,
  }),
  rated: rows({
    label: "Your ratings",
    about: "Each is an item's id and a rating.",
    default: "",
    min: -1e12,
    max: 1e12,
    width: 2,
    count: { min: 0, max: 1000 },
    viewOnly: true,
  }),
} satisfies Experiment["parameters"];

export type RecommenderValues = ValuesOf<typeof parameters>;

export const recommender: Experiment<typeof parameters> = {
  name: "recommender",
  title: "Recommending films",
  summary: "Fill in a table of ratings from a few hidden factors, and get recommendations of your own.",
  module: "factorization",
  hasWeights: true,
  parameters,
  dataFor: ({ data }) => (data === "movielens" ? ["movielens/ratings", "movielens/movies"] : []),
  presets: {
    toy: {
      label: "Four users, four films",
      note: "Each step nudges one user and one film. The gaps fill in along the way.",
      settings: {},
    },
    movielens: {
      label: "MovieLens, by SGD",
      note: "Press play. Then rate a few films.",
      settings: { data: "movielens" },
    },
    adam: {
      label: "MovieLens, by Adam",
      note: "Every step moves half a million parameters, so an epoch is far slower.",
      settings: { data: "movielens", method: "adam" },
    },
    overfit: {
      label: "Too little penalty",
      note: "The training error falls and falls, while the test error turns back up.",
      settings: { data: "movielens", method: "adam", penalty: "0.01" },
    },
    "wide-start": {
      label: "Factors that start too large",
      note: "Rarely rated films keep their random factors, which spoil the predictions.",
      settings: { data: "movielens", spread: "1" },
    },
  },
};
