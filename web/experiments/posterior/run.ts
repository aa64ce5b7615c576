import type { MainModule, PosteriorMoments, PosteriorSampler, Spread, SwarmSettings } from "#wasm/inference";
import { accepted } from "../../runtime/input-error.ts";
import { type SwarmReport, SwarmRun, raceOf } from "../sampler/swarm-run.ts";
import type { PosteriorValues } from "./experiment.ts";

interface PosteriorReport extends SwarmReport {
  moments: Spread[];
  solution: number[][];
}

export type PosteriorResult = PosteriorReport & { runs: PosteriorReport[]; exact: PosteriorMoments };

/** The quadrature takes as long as many steps, and stays the same while the sampler's settings change. */
let last: { key: string; x: number[][]; y: number[]; exact: PosteriorMoments } | undefined;

function dataOf(wasm: MainModule, { rows, truth, seed, prior }: PosteriorValues) {
  const key = String([rows, truth, seed, prior]);
  if (last?.key !== key) {
    const { x, y } = wasm.simulateLogistic(rows, truth, seed);
    last = { key, x, y, exact: wasm.posteriorMoments(x, y, prior) };
  }
  return last;
}

export class PosteriorRun extends SwarmRun<PosteriorSampler, PosteriorValues> {
  protected readonly rows = this.values.rows;
  private readonly data = dataOf(this.wasm, this.values);
  private readonly potential = this.handles.own(
    this.wasm.logisticPotential(this.data.x, this.data.y, this.values.prior),
  );

  protected open(settings: SwarmSettings): PosteriorSampler {
    const { particles, seed, steps } = this.values;
    return accepted(
      this.wasm.openPosteriorSampler(
        this.backend.device,
        this.potential,
        this.data.exact,
        settings,
        particles,
        seed,
        steps,
      ),
    );
  }

  async result(): Promise<PosteriorResult> {
    const runs = await this.census((sampler, steps, index) => {
      const moments = sampler.review(steps);
      return { ...this.report(sampler, steps, index), moments, solution: sampler.particles() };
    });
    return runs ? { ...raceOf(runs), exact: this.data.exact } : this.result();
  }
}
