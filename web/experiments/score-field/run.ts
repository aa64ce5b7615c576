import { ScoreRun } from "../learning/score-run.ts";
import { short } from "../messages.ts";
import { REACH, type ScoreFieldValues } from "./experiment.ts";

const SIDE = 19;

export class ScoreFieldRun extends ScoreRun<ScoreFieldValues> {
  protected readonly name = "score-field";
  protected readonly data = this.values.points;
  protected readonly spread = REACH / 2;
  protected readonly grid = Array.from({ length: SIDE ** 2 }, (_, k) =>
    [k % SIDE, Math.floor(k / SIDE)].map((index) => REACH * ((2 * index + 1) / SIDE - 1)),
  );
  private readonly exact = this.wasm.exactScores(this.data, this.grid, this.values.sigma);

  /** `scoreError` is the learned score's relative squared error, where the noised data lie. A row of `exact` ends in their density. */
  async result() {
    const { learned, result: samples } = await this.samples();
    const scoreError = this.wasm.relativeScoreError(learned, this.exact);
    const remark =
      samples.status === "diverged" ? "" : ` The score's relative squared error is ${short(scoreError, 2)}.`;
    return {
      ...samples,
      message: samples.message + remark,
      ...(Number.isFinite(scoreError) && { scoreError }),
      field: { points: this.grid, learned: Number.isFinite(scoreError) ? learned : [], exact: this.exact },
    };
  }
}
