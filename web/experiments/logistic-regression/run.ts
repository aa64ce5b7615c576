import { extent } from "d3-array";
import type {
  ContourStyle,
  Contours,
  Dataset,
  Descent,
  LogisticFit,
  LogisticLoss,
  MainModule,
} from "#wasm/models";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import { descentSettings, racerOf } from "../race.ts";
import { SolverRun } from "../runs.ts";
import { thinned } from "../lists.ts";
import { cache } from "../cache.ts";
import { short } from "../messages.ts";
import { datasetOf } from "../table/imported.ts";
import { scaledTable } from "../table/scaled.ts";
import type { LogisticRegressionValues } from "./experiment.ts";

const TRUTH = [2, -1.5, 1, 0, -2.5];
const MOST_DRAWN = 1000;

function builtIn(wasm: MainModule, { data, points, seed }: LogisticRegressionValues): Dataset {
  if (data === "simulated") return wasm.simulateLogistic(100, TRUTH, seed);
  const stray = points.findIndex(([, , label]) => label !== 0 && label !== 1);
  if (stray >= 0) throw new InputError("points", `The class of point ${stray + 1} must be 0 or 1.`);
  return {
    x: points.map((point) => [1, ...point.slice(0, 2)]),
    y: points.map((point) => point[2] ?? 0),
    truth: [],
  };
}

/** Descent on a table is in standard units, where one rate suits every feature. The optimum is in the table's own. */
function studyOf(wasm: MainModule, values: LogisticRegressionValues) {
  const { imported } = values;
  const { data, raw } = imported
    ? scaledTable(wasm, imported, { centresTarget: false, hasIntercept: true })
    : { data: builtIn(wasm, values), raw: (b: number[]) => b };
  const { x, y } = imported ? datasetOf(imported, true) : data;
  return { data, raw, fit: wasm.fitLogistic(x, y) };
}

const studies = cache<ReturnType<typeof studyOf>>();

export class LogisticRegressionRun extends SolverRun {
  private readonly data: Dataset;
  private readonly raw;
  private readonly isScaled: boolean;
  private readonly loss: LogisticLoss;
  private readonly fit: LogisticFit;
  private readonly descent: Descent;
  private readonly settings;

  constructor(
    private readonly wasm: MainModule,
    values: LogisticRegressionValues,
    handles: Handles,
  ) {
    super();
    ({
      data: this.data,
      raw: this.raw,
      fit: this.fit,
    } = studies(values.imported?.id ?? [values.data, values.points, values.seed], () =>
      studyOf(wasm, values),
    ));
    this.isScaled = values.imported !== undefined;
    const { x, y } = this.data;
    this.loss = handles.own(new wasm.LogisticLoss(x, y));

    this.settings = descentSettings({ name: values.method, rate: values.rate }, { subject: "the loss" });
    this.descent = handles.own(
      accepted(
        this.loss.descend(
          this.fit.coefficients.map(() => 0),
          this.settings,
          values.steps,
        ),
      ),
    );
    this.solvers.push(this.descent);
  }

  /** `solution` is where the method has got to, the intercept first. `optimum` is absent if there is none. */
  result() {
    const { isSeparable, ...optimum } = this.fit;
    const racer = racerOf(this.descent, this.settings);
    const run = {
      ...racer,
      solution: this.raw(racer.solution),
      scaled: racer.solution,
      truth: this.data.truth,
      optimum: isSeparable ? undefined : optimum,
    };
    if (this.isScaled) run.message = run.message.replace(/ to \(.*?\)/, ""); // that point is in standard units
    if (!isSeparable) {
      const caveat =
        optimum.standardErrors.length > 0
          ? ""
          : run.solution.length === 3
            ? " The points lie on one line, so other coefficients fit as well."
            : " Some feature is constant, or follows from the others, so other coefficients fit as well.";
      return { ...run, message: run.message + caveat };
    }
    const message = `There is no optimum: ${run.solution.length === 3 ? "a line" : "a flat boundary"} has no point on its wrong side, so making the fit steeper always lowers the loss. The coefficients have reached length ${short(Math.hypot(...run.solution))}, and would grow for ever.`;
    return { ...run, status: this.ended() ? "no-optimum" : run.status, message, evidence: undefined };
  }

  frame() {
    const frame = this.descent.frame();
    const predictors = thinned(this.loss.predictors(frame.to.x), MOST_DRAWN);
    const weights = this.loss.weights(frame.to.x);
    return {
      ...frame,
      predictors,
      chances: this.wasm.sigmoids(predictors),
      weights: thinned(weights, MOST_DRAWN),
      weightRange: extent(weights),
      labels: thinned(this.data.y, MOST_DRAWN),
      coefficients: this.raw(frame.to.x),
    };
  }

  probabilities(b: number[], window: Window, side: number, style: ContourStyle): Contours {
    return this.wasm.shadeProbabilities(b, window, side, style);
  }

  boundary([intercept = 0, ...slopes]: number[], window: Window): number[][] {
    return this.wasm.lineWithin(slopes.slice(0, 2), -intercept, window);
  }

  slice(b: number[], window: Window, side: number, style: ContourStyle): Contours {
    return this.loss.shadeSlice(b, window, side, style);
  }
}
