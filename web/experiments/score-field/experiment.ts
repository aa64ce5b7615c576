import { stepLimit } from "../common-parameters.ts";
import type { Experiment, ValuesOf } from "../experiment.ts";
import { architecture, denoising, training } from "../learning/parameters.ts";
import { rows } from "../parameters.ts";

export const REACH = 4;

/** `count` points, the k-th at some distance and angle from a centre. */
function around(
  [x, y]: [number, number],
  count: number,
  polar: (k: number) => [distance: number, angle: number],
): string {
  const points = Array.from({ length: count }, (_, k) => polar(k));
  return points
    .map(([distance, angle]) =>
      [x + distance * Math.cos(angle), y + distance * Math.sin(angle)].map((value) =>
        Number(value.toFixed(2)),
      ),
    )
    .join("; ");
}

const disc = (centre: [number, number], count: number) =>
  around(centre, count, (k) => [0.5 * Math.sqrt(k / count), 2.4 * k]);
const UNEQUAL = `${disc([-2, -1.5], 48)}; ${disc([2, 1.5], 12)}`;

const parameters = {
  points: rows({
    label: "Data",
    about: "Each is x and y.",
    default: around([0, 0], 60, (k) => [0.9 + k / 32, k / 7.5]),
    min: -REACH,
    max: REACH,
    width: 2,
    count: { min: 1, max: 2000 },
  }),
  ...denoising({ sigma: "0.3", largest: "4", particles: "300", moves: "400", step: "0.01" }),
  ...architecture("48", "3", "silu"),
  ...training({ rate: "3e-3", batch: "128" }),
  steps: stepLimit("2000"),
} satisfies Experiment["parameters"];

export type ScoreFieldValues = ValuesOf<typeof parameters>;

export const scoreField: Experiment<typeof parameters> = {
  name: "score-field",
  title: "Learning a score",
  summary: "Draw data, watch a network learn their score, and release particles along it.",
  module: "learning",
  hasWeights: true,
  parameters,
  presets: {
    spiral: {
      label: "A spiral",
      note: "The learned arrows match the exact ones near the data, where the network had examples.",
      settings: {},
    },
    unequal: {
      label: "Unequal clusters",
      note: "Four fifths of the data are on the left. The particles split about evenly, since they cannot cross.",
      settings: { points: UNEQUAL },
    },
    annealed: {
      label: "The same, annealed",
      note: "Large noise joins the clusters, and the particles find the right shares before it fades.",
      settings: { points: UNEQUAL, annealed: "true" },
    },
    blurred: {
      label: "Too much noise",
      note: "The score is easy to learn, but it is the score of a blur.",
      settings: { sigma: "1", step: "0.05" },
    },
  },
};
