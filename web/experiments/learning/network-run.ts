import type { MainModule, Outcome, TensorDevice, Trainer } from "#wasm/learning";
import type { Run } from "../../runtime/engine.ts";
import { GpuFailure } from "../../runtime/gpu.ts";
import { InputError } from "../../runtime/input-error.ts";
import { Handles } from "../../runtime/wasm.ts";
import { type Backend, chooseBackend } from "../backend.ts";
import type { TrainingValues } from "./parameters.ts";
import { readWeights, writeWeights } from "./safetensors.ts";
import { takingTurns } from "../../runtime/turns.ts";

const GPU_WORTHWHILE = 5e7;
const CHECKPOINT_MS = 2000;

export interface TrainingResult extends Outcome {
  steps: number;
  backend: Backend["name"];
  /** Where the weights began. */
  weights: "random" | "trained" | "loaded";
  /** Rows of a step and the mean batch loss up to it. */
  history: number[][];
}

interface Attempt<M> {
  handles: Handles;
  backend: Backend<TensorDevice>;
  model: M;
}

/**
 * Training, and then whatever the model does afterwards, such as sampling. Both count as steps. On a GPU the state
 * is read back now and then, so that a lost device costs only the steps since.
 */
export abstract class NetworkRun<M extends Trainer, V extends TrainingValues> implements Run {
  readonly withholdsResult = true;
  protected abstract readonly name: string;
  protected abstract readonly operations: number;
  private attempt: Attempt<M> | undefined;
  private origin: TrainingResult["weights"] = "random";
  private isInterrupted = false;
  private notice = "";
  private lastCheckpoint = performance.now();
  private readonly inTurn = takingTurns();

  constructor(
    protected readonly wasm: MainModule,
    protected readonly values: V,
    handles: Handles,
  ) {
    handles.own(this);
  }

  protected abstract build(device: TensorDevice): M;
  /** Weights trained beforehand, if it starts from them. */
  protected startingWeights?(): Uint8Array | undefined;
  protected goOn?(count: number): Promise<void>;
  /** The steps taken since training stopped, and whether those were all. */
  protected afterwards(): { steps: number; isDone: boolean } {
    return { steps: 0, isDone: true };
  }
  /** What came after training starts again. */
  protected forget?(): void;
  /** Hands over any data that have come since the last request. */
  protected supply?(model: M): void;

  protected get model(): M {
    if (!this.attempt) throw new Error("This run has been closed.");
    return this.attempt.model;
  }

  protected get isTraining(): boolean {
    return !this.isInterrupted && !this.model.ended();
  }

  get sliceMs(): number {
    return this.attempt?.backend.name === "webgpu" ? 400 : 40;
  }

  async start(): Promise<this> {
    this.attempt = await this.attemptOn(this.values.backend);
    const weights = this.startingWeights?.();
    if (weights) this.assign(readWeights(weights, this.name, this.model.shapes()), "trained");
    return this;
  }

  async advance(count: number): Promise<void> {
    await (this.isTraining ? this.train(count) : this.goOn?.(count));
  }

  steps(): number {
    return this.model.steps() + (this.isTraining ? 0 : this.afterwards().steps);
  }

  ended(): boolean {
    return !this.isTraining && (this.afterwards().isDone || this.model.outcome().status === "diverged");
  }

  /** Goes on to what comes after training, or with false back to training, if there is any left. */
  interrupt(isInterrupted: boolean): void {
    if (isInterrupted || this.ended() || this.isInterrupted) this.forget?.();
    this.isInterrupted = isInterrupted;
  }

  async save(isHalf = false): Promise<Uint8Array<ArrayBuffer>> {
    if (this.model.outcome().status === "diverged")
      throw new InputError("weights", "This run diverged, so its weights are of no use.");
    const tensors = await this.fetch(
      (model) => model.requestCheckpoint(),
      (model) => model.shapes().map((shape, k) => ({ ...shape, values: model.parameter(k) })),
    );
    return writeWeights(this.name, tensors, isHalf);
  }

  /** Training starts again from these weights. A bad file changes nothing. */
  async load(bytes: Uint8Array): Promise<void> {
    const values = readWeights(bytes, this.name, this.model.shapes());
    await this.inTurn(async () => {
      const { name = "wasm" } = this.attempt?.backend ?? {};
      this.replace(await this.attemptOn(name));
      this.assign(values, "loaded");
    });
  }

  delete(): void {
    this.replace(undefined);
  }

  protected async train(count: number): Promise<void> {
    const request = (model: M) => {
      model.advance(count);
      if (performance.now() - this.lastCheckpoint < CHECKPOINT_MS) return;
      model.requestCheckpoint();
      this.lastCheckpoint = performance.now();
    };
    await this.fetch(request, () => undefined);
  }

  /** Asks the device for something, and reads it once it is there. After a lost GPU, it asks the CPU. */
  protected fetch<T>(request: (model: M) => void, read: (model: M) => T): Promise<T> {
    return this.inTurn(async () => {
      for (;;) {
        const { model, attempt } = this;
        this.supply?.(model);
        request(model);
        try {
          return await (attempt as Attempt<M>).backend.whenDone(() => {
            model.review();
            return read(model);
          });
        } catch (error) {
          if (!(error instanceof GpuFailure) || model.isDeleted()) throw error;
          const next = await this.attemptOn("wasm");
          next.model.resume(model);
          this.replace(next);
          this.notice = ` The GPU was lost, so training went on from step ${next.model.steps()} on the CPU.`;
        }
      }
    });
  }

  protected progress(): TrainingResult {
    const { model } = this;
    const outcome = model.outcome();
    const origin = {
      random: "",
      trained: "These weights were trained beforehand. ",
      loaded: "These weights were loaded from a file. ",
    }[this.origin];
    return {
      ...outcome,
      status: this.ended() ? outcome.status : "running",
      message: (model.steps() === 0 && origin ? origin.trim() : outcome.message) + this.notice,
      steps: model.steps(),
      backend: this.attempt?.backend.name ?? "wasm",
      weights: this.origin,
      history: model.history(),
    };
  }

  private async attemptOn(asked: TrainingValues["backend"]): Promise<Attempt<M>> {
    const handles = new Handles();
    try {
      const backend = await chooseBackend<TensorDevice>(
        this.wasm,
        handles,
        asked,
        this.operations > GPU_WORTHWHILE,
      );
      return { handles, backend, model: handles.own(this.build(backend.device)) };
    } catch (error) {
      handles.free();
      throw error;
    }
  }

  private replace(attempt: Attempt<M> | undefined): void {
    this.attempt?.handles.free();
    this.attempt = attempt;
    if (attempt) this.forget?.();
  }

  private assign(values: number[][], origin: TrainingResult["weights"]): void {
    values.forEach((each, k) => this.model.setParameter(k, each));
    this.origin = origin;
  }
}
