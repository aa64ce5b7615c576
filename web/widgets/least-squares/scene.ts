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

export const isOnFeatures = ({ data, imported }: LeastSquaresValues) =>
  imported !== undefined || data === "regression";
