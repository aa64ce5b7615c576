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
import { SolverRun, short } from "../runs.ts";
import type { LogisticRegressionValues } from "./experiment.ts";

const TRUTH = [2, -1.5, 1, 0, -2.5];

function datasetOf(wasm: MainModule, { data, points, seed }: LogisticRegressionValues): Dataset {
  if (data === "simulated") return wasm.simulateLogistic(100, TRUTH, seed);
  const stray = points.findIndex(([, , label]) => label !== 0 && label !== 1);
  if (stray >= 0) throw new InputError("points", `The class of point ${stray + 1} must be 0 or 1.`);
  return {
    x: points.map((point) => [1, ...point.slice(0, 2)]),
    y: points.map((point) => point[2] ?? 0),
    truth: [],
  };
}

export class LogisticRegressionRun extends SolverRun {
  private readonly data: Dataset;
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
    const { x, y } = (this.data = datasetOf(wasm, values));
    this.loss = handles.own(new wasm.LogisticLoss(x, y));
    this.fit = wasm.fitLogistic(x, y);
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
    const run = {
      ...racerOf(this.descent, this.settings),
      truth: this.data.truth,
      optimum: isSeparable ? undefined : optimum,
    };
    if (!isSeparable) {
      const caveat =
        optimum.standardErrors.length > 0
          ? ""
          : " The points lie on one line, so other coefficients fit as well.";
      return { ...run, message: run.message + caveat };
    }
    const message = `There is no optimum: a line has no point on its wrong side, so making the fit steeper always lowers the loss. The coefficients have reached length ${short(Math.hypot(...run.solution))}, and would grow for ever.`;
    return { ...run, status: this.ended() ? "no-optimum" : run.status, message, evidence: undefined };
  }

  frame() {
    const frame = this.descent.frame();
    const predictors = this.loss.predictors(frame.to.x);
    return {
      ...frame,
      predictors,
      chances: this.wasm.sigmoids(predictors),
      weights: this.loss.weights(frame.to.x),
      labels: this.data.y,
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
