import type {
  Device,
  Image,
  MainModule,
  Moments,
  Outcome,
  Sampler,
  Target,
  WorkedMove,
} from "#wasm/inference";
import type { Run } from "../../runtime/engine.ts";
import { GpuFailure } from "../../runtime/gpu.ts";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { type Backend, chooseBackend, cpuBackend } from "../backend.ts";
import { FormulaRun } from "../runs.ts";
import type { Window } from "../parameters.ts";
import type { SamplerValues } from "./experiment.ts";

export interface SamplerResult extends Outcome {
  steps: number;
  backend: Backend["name"];
  lost: number;
  moments?: Moments | undefined;
  targetMoments?: Moments | undefined;
  /** Becomes `solution`. */
  positions?: Float32Array;
}

export interface FrameRequest {
  /** Steps to take first. */
  advance: number;
  positions: boolean;
  density?: { window: Window; side: number; ramp: Uint32Array<ArrayBuffer> } | undefined;
}

export interface SamplerFrame {
  result: SamplerResult;
  move: WorkedMove | undefined;
  density: Image | undefined;
}

const GPU_WORTHWHILE = 50_000;

/** The survey takes longer than a small run, and stays the same while a slider moves. */
let lastSurvey: { formula: string; target: Target } | undefined;

export class SamplerRun extends FormulaRun implements Run {
  readonly withholdsResult = true;
  private readonly surveyed: Target;
  private sampler: Sampler;
  private notice = "";

  static async open(wasm: MainModule, values: SamplerValues, handles: Handles): Promise<SamplerRun> {
    const backend = await chooseBackend<Device>(
      wasm,
      handles,
      values.backend,
      values.particles >= GPU_WORTHWHILE,
    );
    return new SamplerRun(wasm, values, handles, backend);
  }

  private constructor(
    private readonly wasm: MainModule,
    private readonly values: SamplerValues,
    private readonly handles: Handles,
    private backend: Backend<Device>,
  ) {
    super(handles.own(accepted(wasm.openFormula(values.formula, 2))));
    if (lastSurvey?.formula !== values.formula)
      lastSurvey = { formula: values.formula, target: accepted(wasm.surveyTarget(this.formula)) };
    this.surveyed = lastSurvey.target;
    this.sampler = this.start();
  }

  /** Waiting for a GPU can cost 100 ms in some browsers, so its slices are long. */
  get sliceMs(): number {
    return this.backend.name === "webgpu" ? 400 : 12;
  }

  /** Lost particles are counted after steps 64, 128, 256, …: seldom, and at the same steps however the work is sliced. */
  override async advance(count: number): Promise<void> {
    const checkpoint = Math.max(64, 2 ** Math.ceil(Math.log2(this.steps() + 1)));
    this.sampler.advance(Math.min(count, checkpoint - this.steps()));
    const isDue = this.steps() === checkpoint;
    if (isDue) this.sampler.requestCensus();
    await this.whenDone(() => isDue && this.sampler.review());
  }

  override steps(): number {
    return this.sampler.steps();
  }

  override ended(): boolean {
    return this.sampler.ended();
  }

  target(): Target {
    return this.surveyed;
  }

  async result(): Promise<SamplerResult> {
    return (await this.frame({ advance: 0, positions: true })).result;
  }

  /** On a GPU, the next frame may be asked for before this one has come back. */
  async frame(request: FrameRequest): Promise<SamplerFrame> {
    const { sampler, values } = this;
    const { density } = request;
    sampler.advance(request.advance);
    const steps = sampler.steps();
    sampler.requestCensus();
    if (request.positions) sampler.requestPositions(values.particles);
    if (density) sampler.requestCounts(density.window, density.side);

    const frame = await this.whenDone(() => {
      const census = sampler.review();
      const outcome = sampler.outcomeAfter(steps);
      const result: SamplerResult = {
        ...outcome,
        message: outcome.message + this.notice,
        steps,
        backend: this.backend.name,
        ...census,
        targetMoments: this.surveyed.moments,
        ...(request.positions && { positions: sampler.positions(values.particles) }),
      };
      return {
        result,
        move: sampler.firstMove(steps),
        density: density && sampler.density(density.side, density.ramp),
      };
    });
    return frame ?? this.frame({ ...request, advance: 0 });
  }

  private start(): Sampler {
    const { particles, seed, start, spread, cloud, rate, steps } = this.values;
    const settings = { particles, seed, centre: start, spread, square: cloud === "square" };
    return this.handles.own(
      accepted(
        this.wasm.openSampler(this.backend.device, this.formula, this.surveyed, settings, rate, steps),
      ),
    );
  }

  /** Gives nothing if the GPU failed, and the run is then back at step 0 on the CPU. */
  private async whenDone<T>(read: () => T): Promise<T | undefined> {
    const { backend } = this;
    try {
      return await backend.whenDone(read);
    } catch (error) {
      if (!(error instanceof GpuFailure) || this.sampler.isDeleted()) throw error;
      if (this.backend === backend) {
        this.backend = cpuBackend<Device>(this.wasm, this.handles);
        this.sampler = this.start();
        this.notice = " The GPU was lost, so the run started again from its seed on the CPU.";
      }
      return undefined;
    }
  }
}
