import type { Placing, ScoreModel, TensorDevice } from "#wasm/learning";
import { InputError, accepted } from "../../runtime/input-error.ts";
import { counted, short } from "../messages.ts";
import { NetworkRun } from "./network-run.ts";
import { type DenoisingValues, operationsOf } from "./parameters.ts";

/** Denoising score matching, and then sampling. */
export abstract class ScoreRun<V extends DenoisingValues> extends NetworkRun<ScoreModel, V> {
  protected readonly operations = operationsOf(this.values);
  protected abstract readonly data: number[][];
  protected abstract readonly grid: number[][];
  protected abstract readonly spread: number;
  /** The samples stay where they are during training. */
  private placed: (Placing & { moves: number }) | undefined;

  protected build(device: TensorDevice): ScoreModel {
    const { values } = this;
    if (values.annealed && values.largest <= values.sigma)
      throw new InputError("largest", "It must be above σ.");
    const levels = { sigma: values.sigma, largest: values.annealed ? values.largest : 0 };
    const sampling = { ...values, rate: values.step, spread: this.spread };
    return accepted(this.wasm.openScoreModel(device, this.data, this.grid, values, levels, values, sampling));
  }

  protected override goOn(count: number): Promise<void> {
    return this.fetch(
      (model) => model.move(Math.min(count, 500)),
      () => undefined,
    );
  }

  protected override afterwards() {
    return { steps: this.model.moves(), isDone: this.model.moves() >= this.values.moves };
  }

  protected override forget(): void {
    if (this.model.moves() > 0) this.model.release();
    this.placed = undefined;
  }

  /** `solution` is the samples. `nearest` has for each the row of the nearest datum, and its distance. */
  protected async samples() {
    const { samples, learned, nearest, medianDistance, lost } = await this.fetch(
      (model) => model.requestPicture(),
      (model) => {
        const moves = model.moves();
        if (this.placed?.moves !== moves) this.placed = { moves, ...model.placing() };
        return { ...this.placed, learned: model.learnedScores() };
      },
    );
    const progress = this.progress();
    const moves = this.model.moves();
    if (lost > 0 && progress.status !== "diverged") {
      progress.status = "diverged";
      progress.message = `Diverged: ${counted(lost, "sample")} ran away. The move is too large for the score, which is steep near the data. Keep it well below σ².`;
    } else if (moves > 0) {
      progress.message += ` After ${counted(moves, "move")}, the median sample is ${short(medianDistance, 3)} from the nearest of the data.`;
    }
    const loss = this.model.recentLoss();
    return {
      result: {
        ...progress,
        ...(Number.isFinite(loss) && { objective: loss }),
        moves,
        level: this.model.level(),
        solution: samples,
        nearest,
        medianDistance,
      },
      learned,
    };
  }
}
