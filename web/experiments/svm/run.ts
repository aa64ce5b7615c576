import type { MainModule, SvmFit } from "#wasm/convex";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import { thinned } from "../lists.ts";
import { cache } from "../cache.ts";
import { scaledTable } from "../table/scaled.ts";
import type { SvmValues } from "./experiment.ts";

const MOST_DRAWN = 1000;

/** A margin is a distance, so a table's features are first brought to one scale. */
function studyOf(wasm: MainModule, { points, imported }: SvmValues) {
  if (imported) return scaledTable(wasm, imported, { centresTarget: false });
  const y = points.map(([, , label = 0]) => label);
  const classes = new Set(y.filter((label) => label !== 1));
  if (classes.size > 1 || [...classes].some((label) => label !== 0 && label !== -1))
    throw new InputError("points", "There are two classes: 1, and either 0 or −1.");
  return { data: { x: points.map((point) => point.slice(0, 2)), y }, raw: (b: number[]) => b };
}

const studies = cache<ReturnType<typeof studyOf>>();

export class SvmRun extends SolverRun {
  private readonly study;
  private readonly fit: SvmFit;

  constructor(
    private readonly wasm: MainModule,
    values: SvmValues,
  ) {
    super();
    this.study = studies(values.imported?.id ?? values.points, () => studyOf(wasm, values));
    const { x, y } = this.study.data;
    this.fit = accepted(
      wasm.fitSvm(
        x,
        y.map((label) => (label === 1 ? 1 : -1)),
        values.margin === "hard" ? Infinity : values.cost,
      ),
    );
  }

  /** `solution` is the intercept and then the weights. With no solution, there is only the outcome. */
  result() {
    const { outcome, steps, margin, ...fit } = this.fit;
    const found: Partial<typeof fit & { solution: number[]; margin: number }> =
      outcome.status === "optimal"
        ? {
            solution: this.study.raw([fit.intercept, ...fit.weights]),
            ...fit,
            ...(margin < Infinity && { margin }),
          }
        : {};
    return { ...outcome, steps, ...found };
  }

  /** The rows that are drawn, by their first two features and their class. */
  shown() {
    const { x, y } = this.study.data;
    const rows = thinned([...y.keys()], MOST_DRAWN);
    const points = rows.map((i) => [x[i]?.[0] ?? 0, x[i]?.[1] ?? 0, y[i] ?? 0]);
    return {
      points,
      alphas: thinned(this.fit.alphas, MOST_DRAWN),
      margins: thinned(this.fit.margins, MOST_DRAWN),
    };
  }

  /** The lines on which w · x + intercept is −1, 0 and 1, if the plane holds every feature. */
  lines(window: Window): number[][][] {
    const {
      weights: [across, up = 0, ...more],
      intercept,
    } = this.fit;
    return across === undefined || more.length > 0
      ? []
      : [-1, 0, 1].map((level) => this.wasm.lineWithin([across, up], level - intercept, window));
  }
}
