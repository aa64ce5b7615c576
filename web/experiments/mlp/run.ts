import type { CurveFit, MainModule, Sample, TensorDevice } from "#wasm/learning";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { NetworkRun } from "../learning/network-run.ts";
import { operationsOf } from "../learning/parameters.ts";
import { short } from "../runs.ts";
import type { MlpValues } from "./experiment.ts";

const GRID = 240;
const UNITS_SHOWN = 8;

export class MlpRun extends NetworkRun<CurveFit, MlpValues> {
  protected readonly name = "mlp";
  protected readonly operations = operationsOf(this.values);
  private readonly sample: Sample;
  private readonly grid: number[];
  private readonly truth: Sample | undefined;
  private readonly typeset: string;

  constructor(wasm: MainModule, values: MlpValues, handles: Handles) {
    super(wasm, values, handles);
    const { points, interval } = values;
    const formula = handles.own(accepted(wasm.openFormula(values.formula, 1)));
    const sampled = (from: number, to: number, count: number, noise: number) =>
      accepted(wasm.sampleWithNoise(formula, from, to, count, noise, values.seed));
    this.sample =
      points.length > 0
        ? { x: points.map(([x = 0]) => x), y: points.map(([, y = 0]) => y) }
        : sampled(...interval, values.count, values.noise);
    const [low, high] = [Math.min(interval[0], ...this.sample.x), Math.max(interval[1], ...this.sample.x)];
    const [from, to] = [low - (high - low) / 8, high + (high - low) / 8];
    this.grid = Array.from({ length: GRID + 1 }, (_, k) => from + ((to - from) * k) / GRID);
    this.truth = points.length > 0 ? undefined : sampled(from, to, GRID + 1, 0);
    this.typeset = formula.mathML();
  }

  protected build(device: TensorDevice): CurveFit {
    const { sample, values } = this;
    return accepted(
      this.wasm.openCurveFit(device, sample.x, sample.y, this.grid, values, values, values.biases === "zero"),
    );
  }

  /** `objective` is the mean squared error on all the points, and `curve` the network's function. */
  async result() {
    const { objective, y } = await this.fetch(
      (model) => model.requestCurve(),
      (model) => ({ objective: model.meanSquaredError(), y: model.curve() }),
    );
    const progress = this.progress();
    const parameters = this.model.shapes().reduce((sum, { shape }) => sum + shape.reduce((a, b) => a * b), 0);
    if (progress.status === "diverged") return { ...progress, parameters, curve: undefined };
    return {
      ...progress,
      message: `${progress.message} The mean squared error on all the points is ${short(objective, 3)}.`,
      parameters,
      objective,
      curve: { x: this.grid, y },
    };
  }

  /** After `result`. */
  backdrop() {
    return {
      sample: this.sample,
      truth: this.truth,
      grid: this.grid,
      mathML: this.typeset,
      units: this.model.units(UNITS_SHOWN),
    };
  }
}
