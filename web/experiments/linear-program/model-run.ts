import type { BranchAndBound, Excerpt, MainModule, Model } from "#wasm/linear";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";

/** Tables and pictures show this many rows, and variables. */
export const MOST_SHOWN = 100;
const MOST_DRAWN = 40;

const encoder = new TextEncoder();

/** A long string crosses far faster as bytes, which embind also takes. */
export const openModel = (wasm: MainModule, text: string, handles: Handles) =>
  handles.own(
    accepted(wasm.openModel(text.length > 500 ? (encoder.encode(text) as unknown as string) : text)),
  );

export const namesFrom = (joined: string) => joined.split("\n").slice(0, -1);

/** A model of two variables in a window. */
export interface Region {
  window: Window;
  corners: number[][];
  /** For each row, the visible part of each bound's line. */
  edges: { row: number; side: "lower" | "upper"; ends: number[][] }[];
}

export function regionOf(wasm: MainModule, model: Model, view: Window | undefined): Region | undefined {
  const { variables, rows, matrix } = model.excerpt(MOST_DRAWN + 1);
  if (variables.length !== 2 || rows.length > MOST_DRAWN) return undefined;
  const window = view ?? model.window();
  const edges = rows.flatMap((bounds, row) =>
    (bounds.lower === bounds.upper ? (["upper"] as const) : (["lower", "upper"] as const)).map((side) => ({
      row,
      side,
      ends: wasm.lineWithin(matrix[row] ?? [], bounds[side], window),
    })),
  );
  return { window, corners: model.corners(window), edges: edges.filter(({ ends }) => ends.length > 0) };
}

/** The visible part of the line on which the objective has this value. */
export function levelLine(wasm: MainModule, model: Model, level: number, window: Window): number[][] {
  const { variables, constant } = model.excerpt(2);
  return wasm.lineWithin(
    variables.map(({ cost }) => cost),
    level - constant,
    window,
  );
}

/** `gap` is relative to the objective, or absolute where that is below 1. */
export function searchResult(search: BranchAndBound, model: Model) {
  const outcome = search.outcome();
  const solution = search.incumbent();
  const [bound, relaxation] = [search.bound(), search.relaxation()];
  const objective = solution.length > 0 ? model.objectiveAt(solution) : NaN;
  const found: { solution?: number[]; objective?: number; gap?: number } =
    solution.length === 0
      ? {}
      : outcome.status === "unbounded"
        ? { solution }
        : { solution, objective, gap: Math.abs(bound - objective) / Math.max(1, Math.abs(objective)) };
  return {
    ...outcome,
    nodes: search.steps(),
    ...found,
    ...(Number.isFinite(bound) && { bound }),
    ...(Number.isFinite(relaxation) && { relaxation }),
  };
}

/** A run on a linear model. */
export class ModelRun extends SolverRun {
  constructor(
    protected readonly wasm: MainModule,
    protected readonly model: Model,
  ) {
    super();
  }

  excerpt(): Excerpt {
    return this.model.excerpt(MOST_SHOWN);
  }
}
