import type {
  ContourStyle,
  Contours,
  Image,
  Moments,
  Sampler,
  SwarmSettings,
  Target,
  WorkedMove,
} from "#wasm/inference";
import { accepted } from "../../runtime/input-error.ts";
import type { Window } from "../parameters.ts";
import { cache } from "../cache.ts";
import type { SamplerValues } from "./experiment.ts";
import { type SwarmReport, SwarmRun, raceOf } from "./swarm-run.ts";

interface CloudReport extends SwarmReport {
  lost: number;
  moments?: Moments | undefined;
  targetMoments?: Moments | undefined;
  /** Becomes `solution`. */
  positions?: Float32Array;
}

export type SamplerResult = CloudReport & { runs: CloudReport[] };

export interface FrameRequest {
  /** Steps to take first. */
  advance: number;
  positions: boolean;
  density?: { window: Window; side: number; ramp: Uint32Array<ArrayBuffer> } | undefined;
}

export interface SamplerFrame {
  result: SamplerResult;
  pictures: { move: WorkedMove | undefined; density: Image | undefined }[];
}

/** The survey takes longer than a small run, and stays the same while a slider moves. */
const surveys = cache<Target>();

export class SamplerRun extends SwarmRun<Sampler, SamplerValues> {
  protected readonly rows = 0;
  private readonly formula = this.handles.own(accepted(this.wasm.openFormula(this.values.formula, 2)));
  private readonly surveyed = surveys(this.values.formula, () =>
    accepted(this.wasm.surveyTarget(this.formula)),
  );

  protected open(settings: SwarmSettings): Sampler {
    const { particles, seed, start, spread, cloud, steps } = this.values;
    const first = { particles, seed, centre: start, spread, square: cloud === "square" };
    return accepted(
      this.wasm.openSampler(this.backend.device, this.formula, this.surveyed, first, settings, steps),
    );
  }

  target(): Target {
    return this.surveyed;
  }

  mathML(): string {
    return this.formula.mathML();
  }

  contours(window: Window, side: number, style: ContourStyle): Contours {
    return this.formula.contours(window, side, style);
  }

  async result(): Promise<SamplerResult> {
    return (await this.frame({ advance: 0, positions: true })).result;
  }

  /** On a GPU, the next frame may be asked for before this one has come back. */
  async frame(request: FrameRequest): Promise<SamplerFrame> {
    const { particles } = this.values;
    const { density, positions } = request;
    for (const sampler of this.samplers) {
      sampler.advance(request.advance);
      if (positions) sampler.requestPositions(particles);
      if (density) sampler.requestCounts(density.window, density.side);
    }
    const parts = await this.census((sampler, steps, index) => {
      const census = sampler.review(steps);
      return {
        report: {
          ...this.report(sampler, steps, index),
          ...census,
          targetMoments: this.surveyed.moments,
          ...(positions && { positions: sampler.positions(particles) }),
        },
        picture: {
          move: sampler.firstMove(steps),
          density: density && sampler.density(density.side, density.ramp),
        },
      };
    });
    if (!parts) return this.frame({ ...request, advance: 0 });
    return {
      result: raceOf(parts.map(({ report }) => report)),
      pictures: parts.map(({ picture }) => picture),
    };
  }
}
