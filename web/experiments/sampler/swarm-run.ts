import type { Device, MainModule, PosteriorSampler, Sampler, SwarmSettings } from "#wasm/inference";
import type { Run } from "../../runtime/engine.ts";
import { GpuFailure } from "../../runtime/gpu.ts";
import { InputError } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { type Backend, chooseBackend, cpuBackend } from "../backend.ts";
import { type SwarmValues, runsOf, workOf } from "./swarm-parameters.ts";

const GPU_WORTHWHILE = 50_000;

/** 0, 1, 2, 3, 4, 6, 8, 12, …: seldom, and the same however the work is sliced. */
function checkpointFrom(step: number): number {
  const power = 2 ** Math.floor(Math.log2(step));
  return step === power || step === 0 ? step : step <= 1.5 * power ? 1.5 * power : 2 * power;
}

/** Samplers side by side, on one device. */
export abstract class SwarmRun<S extends Sampler | PosteriorSampler, V extends SwarmValues> implements Run {
  readonly withholdsResult = true;
  protected samplers: S[] = [];
  protected backend: Backend<Device>;
  private notice = "";
  private nextReview = 0;

  constructor(
    protected readonly wasm: MainModule,
    protected readonly values: V,
    protected readonly handles: Handles,
  ) {
    this.backend = cpuBackend<Device>(wasm, handles);
  }

  protected abstract open(settings: SwarmSettings): S;
  /** Of data, which each gradient goes through. */
  protected abstract readonly rows: number;

  async start(): Promise<this> {
    const { values } = this;
    const runs = runsOf(values);
    if (runs.length * values.particles > 3e6)
      throw new InputError("particles", "All the runs together can have at most 3 million.");
    if (values.steps > 1e7 && runs.some(({ method }) => method === "mala"))
      throw new InputError("steps", "MALA takes at most 10 million.");
    const isLarge = workOf(values, this.rows) >= GPU_WORTHWHILE * runs.length;
    this.startOn(await chooseBackend<Device>(this.wasm, this.handles, values.backend, isLarge));
    return this;
  }

  /** Waiting for a GPU can cost 100 ms in some browsers, so its slices are long. */
  get sliceMs(): number {
    return this.backend.name === "webgpu" ? 400 : 12;
  }

  async advance(count: number): Promise<void> {
    const checkpoint = checkpointFrom(Math.max(this.nextReview, this.steps()));
    for (const sampler of this.samplers) sampler.advance(Math.min(count, checkpoint - this.steps(sampler)));
    if (this.steps() < checkpoint) {
      await this.whenDone(() => undefined);
      return;
    }
    this.nextReview = checkpoint + 1;
    await this.census((sampler, steps) => sampler.review(steps));
  }

  steps(...among: S[]): number {
    return Math.max(...(among.length > 0 ? among : this.samplers).map((sampler) => sampler.steps()));
  }

  ended(): boolean {
    return this.samplers.every((sampler) => sampler.ended());
  }

  /** Gives nothing if the GPU failed, and the run is then back at step 0 on the CPU. */
  protected census<T>(read: (sampler: S, steps: number, index: number) => T): Promise<T[] | undefined> {
    const asked = this.samplers.map((sampler) => ({ sampler, steps: sampler.steps() }));
    for (const { sampler } of asked) sampler.requestCensus();
    return this.whenDone(() => asked.map(({ sampler, steps }, index) => read(sampler, steps, index)));
  }

  /** After a review. */
  protected report(sampler: S, steps: number, index: number) {
    const outcome = sampler.outcomeAfter(steps);
    const { distance, chance, acceptance, bandwidth } = sampler.health();
    const { method = "langevin", rate = 0 } = runsOf(this.values)[index] ?? {};
    return {
      ...outcome,
      message: outcome.message + this.notice,
      steps,
      method,
      rate,
      backend: this.backend.name,
      chance,
      ...(!Number.isNaN(distance) && { distance }),
      ...(!Number.isNaN(acceptance) && { acceptance }),
      ...(!Number.isNaN(bandwidth) && { bandwidth }),
      history: sampler.history(),
    };
  }

  private startOn(backend: Backend<Device>): void {
    this.backend = backend;
    this.samplers = runsOf(this.values).map((settings) => this.handles.own(this.open(settings)));
    this.nextReview = 0;
  }

  private async whenDone<T>(read: () => T): Promise<T | undefined> {
    const { backend } = this;
    try {
      return await backend.whenDone(read);
    } catch (error) {
      if (!(error instanceof GpuFailure) || this.samplers[0]?.isDeleted()) throw error;
      if (this.backend === backend) {
        this.startOn(cpuBackend<Device>(this.wasm, this.handles));
        this.notice = " The GPU was lost, so the run started again from its seed on the CPU.";
      }
      return undefined;
    }
  }
}

export type SwarmReport = ReturnType<SwarmRun<Sampler, SwarmValues>["report"]>;

/** A race's result is its first run's, with all of them in `runs`. */
export const raceOf = <R extends object>(runs: R[]) => ({ ...(runs[0] as R), runs });
