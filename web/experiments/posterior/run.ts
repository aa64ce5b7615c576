import type {
  Dataset,
  MainModule,
  PosteriorMoments,
  PosteriorSampler,
  Spread,
  SwarmSettings,
} from "#wasm/inference";
import { accepted } from "../../runtime/input-error.ts";
import { cache } from "../cache.ts";
import { type SwarmReport, SwarmRun, raceOf } from "../sampler/swarm-run.ts";
import { scaledTable } from "../table/scaled.ts";
import { type PosteriorValues, rowsOf } from "./experiment.ts";

interface PosteriorReport extends SwarmReport {
  moments: Spread[];
  solution: number[][];
}

export type PosteriorResult = PosteriorReport & { runs: PosteriorReport[]; exact: PosteriorMoments };

/** The quadrature takes as long as many steps, and stays the same while the sampler's settings change. */
const studies = cache<Dataset & { exact: PosteriorMoments }>();

function dataOf(wasm: MainModule, { rows, truth, seed, prior, imported }: PosteriorValues) {
  return studies([imported?.id ?? [rows, truth, seed], prior], () => {
    const data = imported
      ? scaledTable(wasm, imported, { centresTarget: false, hasIntercept: true }).data
      : wasm.simulateLogistic(rows, truth, seed);
    return { ...data, exact: wasm.posteriorMoments(data.x, data.y, prior) };
  });
}

export class PosteriorRun extends SwarmRun<PosteriorSampler, PosteriorValues> {
  protected readonly rows = rowsOf(this.values);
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
