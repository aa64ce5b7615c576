import { InputError } from "../../runtime/input-error.ts";
import { fromShelf } from "../../runtime/shelf.ts";
import { readOwnTable } from "../data/own-table.ts";
import { ScoreRun } from "../learning/score-run.ts";
import { type DigitGeneratorValues, weightsFor } from "./experiment.ts";

let digits: number[][] | undefined;

export class DigitGeneratorRun extends ScoreRun<DigitGeneratorValues> {
  protected readonly name = "digit-generator";
  protected readonly spread = 1;
  protected readonly grid = [];
  /** From 0 … 16 to −1 … 1. */
  protected readonly data = (digits ??= readOwnTable(new TextDecoder().decode(fromShelf("digits"))).x.map(
    (row) => row.map((value) => value / 8 - 1),
  ));

  protected override startingWeights(): Uint8Array | undefined {
    const { weights, width, depth, activation, sigma, annealed, largest } = this.values;
    if (weights !== "trained") return undefined;
    if (String([width, depth, activation, sigma]) !== "512,3,silu,0.15" || (annealed && largest !== 2))
      throw new InputError(
        "weights",
        "Those trained beforehand are for the default network and noise. Choose random weights to change them.",
      );
    return fromShelf(weightsFor(this.values));
  }

  async result() {
    return (await this.samples()).result;
  }

  rows(indices: number[]): number[][] {
    return indices.map((index) => this.data[index] ?? []);
  }
}
