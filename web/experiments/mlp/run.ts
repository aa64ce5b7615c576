import type { CurveFit, MainModule, Sample, TensorDevice } from "#wasm/learning";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { NetworkRun } from "../learning/network-run.ts";
import { operationsOf } from "../learning/parameters.ts";
import { thinned } from "../lists.ts";
import { short } from "../messages.ts";
import type { Imported } from "../table/imported.ts";
import { scaledTable } from "../table/scaled.ts";
import type { MlpValues } from "./experiment.ts";

const GRID = 240;
const UNITS_SHOWN = 8;
const MOST_DRAWN = 5000;

/** The starting weights and the rate suit numbers of about 1. */
function standardPoints(wasm: MainModule, imported: Imported): number[][] {
  const { data, units } = scaledTable(wasm, imported);
  return data.x.map(([x = 0], i) => [x, (data.y[i] ?? 0) / units.spread]);
}

export class MlpRun extends NetworkRun<CurveFit, MlpValues> {
  protected readonly name = "mlp";
  protected readonly operations = operationsOf(this.values);
  private readonly sample: Sample;
  private readonly grid: number[];
  private readonly truth: Sample | undefined;
  private readonly typeset: string;

  constructor(wasm: MainModule, values: MlpValues, handles: Handles) {
    super(wasm, values, handles);
    const points = values.imported ? standardPoints(wasm, values.imported) : values.points;
    const { interval } = values;
    const formula = handles.own(accepted(wasm.openFormula(values.formula, 1)));
    const sampled = (from: number, to: number, count: number, noise: number) =>
      accepted(wasm.sampleWithNoise(formula, from, to, count, noise, values.seed));
    this.sample =
      points.length > 0
        ? { x: points.map(([x = 0]) => x), y: points.map(([, y = 0]) => y) }
        : sampled(...interval, values.count, values.noise);
    const [low = 0, high = 0] = this.sample.x.reduce<number[]>(
      ([least = 0, most = 0], x) => [Math.min(least, x), Math.max(most, x)],
      values.imported ? [-1, 1] : interval,
    );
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
      message: `${progress.message} The mean squared error on all the points is ${short(objective, 3)}${this.values.imported ? " of the target's variance" : ""}.`,
      parameters,
      objective,
      curve: { x: this.grid, y },
    };
  }

  /** After `result`. */
  backdrop() {
    return {
      sample: { x: thinned(this.sample.x, MOST_DRAWN), y: thinned(this.sample.y, MOST_DRAWN) },
      truth: this.truth,
      grid: this.grid,
      mathML: this.typeset,
      units: this.model.units(UNITS_SHOWN),
    };
  }
}
