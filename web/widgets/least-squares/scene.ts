import type { LeastSquaresValues } from "../../experiments/least-squares/experiment.ts";
import type { LeastSquaresResult, LeastSquaresRun } from "../../experiments/least-squares/run.ts";
import type { Pair } from "../../experiments/parameters.ts";

export interface FitScene {
  values: LeastSquaresValues;
  result: LeastSquaresResult;
  mathML: string;
  xs: number[];
  heights: Pair;
  backdrop: ReturnType<LeastSquaresRun["backdrop"]>;
  frame: ReturnType<LeastSquaresRun["frame"]>;
}

export const column = (rows: number[][], index: number) => rows.map((row) => row[index] ?? NaN);
export const isOnFeatures = ({ data, imported }: LeastSquaresValues) =>
  imported !== undefined || data === "regression";
