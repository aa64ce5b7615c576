import type { DigitClassifier, TensorDevice } from "#wasm/learning";
import { accepted } from "../../runtime/input-error.ts";
import { fromShelf, shelf } from "../../runtime/shelf.ts";
import { NetworkRun } from "../learning/network-run.ts";
import { withCommas } from "../parameters.ts";
import { type CnnValues, TEST_ROWS, TRAINING_ROWS, stepsOf } from "./experiment.ts";

const PIECE_ROWS = 5000;
const FIRST_TEST_PIECE = TRAINING_ROWS / PIECE_ROWS;
const PIECES = (TRAINING_ROWS + TEST_ROWS) / PIECE_ROWS;
const TEST_BATCH = 50;
/** While it trains, it is tried on the first of the test digits now and then. */
const PROBE_ROWS = 1000;
const PROBE_EVERY = 12_800;

const pieceName = (piece: number) => `mnist/${piece}`;

export class CnnRun extends NetworkRun<DigitClassifier, CnnValues> {
  protected readonly name = "cnn";
  protected readonly operations = 3e6 * this.values.batch;
  private supplied = new Set<number>();
  private tested = 0;
  private latest: { step: number; count: number; accuracy: number; confusion: number[][] } | undefined;
  private mistakes: number[][] = [];
  private accuracies: number[][] = [];

  protected build(device: TensorDevice): DigitClassifier {
    this.supplied = new Set();
    return accepted(this.wasm.openDigitClassifier(device, { ...this.values, steps: stepsOf(this.values) }));
  }

  protected override startingWeights(): Uint8Array | undefined {
    return this.values.weights === "trained" ? fromShelf("weights/cnn") : undefined;
  }

  /** The pieces still to come, in the order that they are needed. */
  wants(): string[] {
    const training = this.isTraining ? Array.from({ length: FIRST_TEST_PIECE }, (_, piece) => piece) : [];
    return [...training.slice(0, 3), FIRST_TEST_PIECE, ...training.slice(3), PIECES - 1]
      .map(pieceName)
      .filter((name) => !shelf.has(name));
  }

  awaited(): string | undefined {
    return this.piecesFor(1)
      .map(pieceName)
      .find((name) => !shelf.has(name));
  }

  protected override async train(count: number): Promise<void> {
    const every = Math.ceil(PROBE_EVERY / this.values.batch);
    count = Math.min(count, every - (this.model.steps() % every));
    if (!this.piecesFor(count).every((piece) => shelf.has(pieceName(piece)))) count = 1;
    await super.train(count);
    if (this.model.steps() % every === 0 && this.isTraining) await this.test(0, PROBE_ROWS);
  }

  protected override async goOn(count: number): Promise<void> {
    const [first, rows] = [this.tested, Math.min(count * TEST_BATCH, TEST_ROWS - this.tested)];
    const { model } = this;
    await this.test(first, rows, first + rows === TEST_ROWS);
    if (this.model === model) this.tested = first + rows;
  }

  protected override afterwards() {
    return { steps: this.tested / TEST_BATCH, isDone: this.tested === TEST_ROWS };
  }

  protected override forget(): void {
    this.tested = 0;
    this.accuracies = this.accuracies.filter(([step = 0]) => step < this.model.steps());
    if (this.model.steps() === 0) this.latest = undefined;
  }

  protected override supply(model: DigitClassifier): void {
    for (let piece = 0; piece < PIECES; piece++) {
      const bytes = shelf.get(pieceName(piece));
      if (bytes && !this.supplied.has(piece)) model.supply(piece * PIECE_ROWS, bytes);
      if (bytes) this.supplied.add(piece);
    }
  }

  /** `accuracy` is on all 10,000 test digits, and is there once they have been tried. `test` is the latest trial. */
  async result() {
    const { reading } = await this.read(this.values.drawing);
    const progress = this.progress();

    const trial =
      this.latest &&
      ` ${this.latest.step < progress.steps ? `At step ${withCommas(this.latest.step)} it read` : "It reads"} ${(100 * this.latest.accuracy).toFixed(2)}% of ${withCommas(this.latest.count)} test digits correctly.`;
    const loss = this.model.recentLoss();
    return {
      ...progress,
      message: progress.message + (trial ?? ""),
      ...(Number.isFinite(loss) && { objective: loss }),
      ...(this.tested === TEST_ROWS && { accuracy: this.latest?.accuracy }),
      test: this.latest,
      accuracies: this.accuracies,
      reading,
      downloaded:
        Array.from({ length: PIECES }, (_, piece) => shelf.has(pieceName(piece))).filter(Boolean).length /
        PIECES,
    };
  }

  /** What the network makes of a drawing, layer by layer. */
  read(drawing: number[][][]) {
    const image = this.wasm.imageOfStrokes(drawing);
    return this.fetch(
      (model) => model.requestReading(image),
      (model) => {
        const probabilities = model.probabilities();
        const reading =
          drawing.length > 0 && probabilities.every(Number.isFinite)
            ? { digit: probabilities.indexOf(Math.max(...probabilities)), probabilities }
            : undefined;
        return {
          reading,
          image,
          filters: model.filters(),
          maps: [0, 1].map((block) => model.featureMaps(block)),
          mistakes: this.latest ? this.mistakes : [],
        };
      },
    );
  }

  private piecesFor(count: number): number[] {
    if (!this.isTraining) return [FIRST_TEST_PIECE, PIECES - 1];
    const last = Math.floor(this.model.lastRowNeeded(count) / PIECE_ROWS);
    const probes = (this.model.steps() + count) * this.values.batch >= PROBE_EVERY;
    return [...Array(last + 1).keys(), ...(probes ? [FIRST_TEST_PIECE] : [])];
  }

  private async test(first: number, rows: number, isComplete = true): Promise<void> {
    const { model: before } = this;
    await this.fetch(
      (model) => model.requestTest(first, rows),
      (model) => {
        if (!isComplete || model !== before) return;
        const [step, count] = [model.steps(), first + rows];
        this.latest = { step, count, ...model.trial(count) };
        this.mistakes = model.mistakes(count, 12);
        this.accuracies.push([step, this.latest.accuracy]);
      },
    );
  }
}
