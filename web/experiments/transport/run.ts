import type { Device, KeptPlan, MainModule, PlanSummary, Sinkhorn, TransportProblem } from "#wasm/transport";
import type { Run } from "../../runtime/engine.ts";
import { GpuFailure } from "../../runtime/gpu.ts";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { type Backend, chooseBackend, cpuBackend } from "../backend.ts";
import { short } from "../messages.ts";
import type { TransportValues } from "./experiment.ts";
import { cache } from "../cache.ts";

const GPU_WORTHWHILE = 4e6;
/** A plan of more entries is left out of the result. */
const MOST_LISTED = 10_000;
const MOST_DRAWN = 120;

const numbered = (count: number) => Array.from({ length: count }, (_, k) => k);

interface Side {
  masses: number[];
  /** Rows of coordinates. */
  places: number[][];
}

function sidesOf(wasm: MainModule, values: TransportValues): [Side, Side] {
  const bins = (masses: number[]) => ({ masses, places: masses.map((_, k) => [k]) });
  if (values.kind === "histograms") return [bins(values.from), bins(values.to)];
  const cloud = (own: number[][], shape: string, stream: number, [across, up] = [0, 0]) => {
    const points = own.length > 0 ? own : wasm.cloudOf(shape, values.points, values.seed, stream);
    return { masses: points.map(() => 1), places: points.map(([x = 0, y = 0]) => [x + across, y + up]) };
  };
  return [cloud(values.sources, values.first, 0, values.shift), cloud(values.sinks, values.second, 1)];
}

const problemOf = (wasm: MainModule, [from, to]: [Side, Side], { cost }: TransportValues) =>
  accepted(wasm.openTransportProblem(from.masses, to.masses, from.places, to.places, cost === "squared"));

const plans = cache<KeptPlan>((plan) => plan.delete());

/** It does not depend on ε. Nor, under squared cost, on the shift, which adds the same to the cost of every plan. */
function exactPlanOf(wasm: MainModule, values: TransportValues, problem: TransportProblem): KeptPlan {
  const { kind, from, to, first, second, points, sources, sinks, seed, cost, shift } = values;
  const key = [kind, from, to, first, second, points, sources, sinks, seed, cost === "squared" || shift];
  return plans(key, () => {
    if (cost !== "squared" || shift.every((part) => part === 0)) return new wasm.KeptPlan(problem);
    // Of tied plans, the one that is kept must not depend on which shift came first.
    const unshifted = problemOf(wasm, sidesOf(wasm, { ...values, shift: [0, 0] }), values);
    const plan = new wasm.KeptPlan(unshifted);
    unshifted.delete();
    return plan;
  });
}

export class TransportRun implements Run {
  private readonly from: Side;
  private readonly to: Side;
  private readonly problem: TransportProblem;
  private backend: Backend<Device>;
  private solver: Sinkhorn | undefined;
  private summary: (PlanSummary & { steps: number }) | undefined;
  private exact: { cost: number; plan?: number[][]; parcels?: number[][] } | undefined;
  private notice = "";

  constructor(
    private readonly wasm: MainModule,
    private readonly values: TransportValues,
    private readonly handles: Handles,
  ) {
    [this.from, this.to] = sidesOf(wasm, values);
    this.problem = handles.own(problemOf(wasm, [this.from, this.to], values));
    this.backend = cpuBackend<Device>(wasm, handles);
  }

  async start(): Promise<this> {
    const isLarge = this.pairs >= GPU_WORTHWHILE && this.canStream;
    this.startOn(await chooseBackend<Device>(this.wasm, this.handles, this.values.backend, isLarge));
    return this;
  }

  get sliceMs(): number {
    return this.backend.name === "webgpu" ? 400 : this.problem.isSmall() ? 12 : 40;
  }

  async advance(count: number): Promise<void> {
    const { sinkhorn } = this;
    sinkhorn.advance(count);
    try {
      await this.backend.whenDone(() => sinkhorn.review());
    } catch (error) {
      if (!(error instanceof GpuFailure) || sinkhorn.isDeleted()) throw error;
      this.startOn(cpuBackend<Device>(this.wasm, this.handles));
      this.notice = " The GPU was lost, so the run started again on the CPU.";
    }
  }

  steps(): number {
    return this.sinkhorn.steps();
  }

  ended(): boolean {
    return this.sinkhorn.ended();
  }

  /** Of a large problem, the cost is only worked out at the end, since that takes as long as many steps. */
  result() {
    const { sinkhorn, problem } = this;
    const [outcome, steps, exact] = [sinkhorn.outcome(), sinkhorn.steps(), this.exactly()];
    if (this.summary?.steps !== steps)
      this.summary = exact || this.ended() ? { ...sinkhorn.summary(), steps } : undefined;
    const { summary } = this;
    const costs =
      summary && steps > 0
        ? ` The plan costs ${short(summary.cost)}${exact ? `, where the exact one costs ${short(exact.cost)}` : ""}. Its marginals are off by ${short(summary.marginalError, 2)} in all.`
        : "";
    return {
      ...outcome,
      message: outcome.message + costs + this.notice,
      steps,
      backend: this.backend.name,
      logSteps: sinkhorn.logSteps(),
      history: sinkhorn.history(),
      logU: sinkhorn.logU(),
      logV: sinkhorn.logV(),
      objective: summary?.cost,
      regularised: summary?.regularised,
      marginalError: summary?.marginalError,
      solution: exact?.plan && problem.expanded(sinkhorn.planRows(numbered(problem.sources().length))),
      exact: exact && { cost: exact.cost, plan: exact.plan },
    };
  }

  /** Of histograms: where the mass is on its way, under each plan. */
  journey(time: number) {
    const { solution = [], exact } = this.result();
    return {
      exact: this.wasm.interpolated(exact?.plan ?? [], time),
      entropic: this.wasm.interpolated(solution, time),
    };
  }

  /** Of clouds: rows of a source, a sink, and the share of the source's mass that goes there. */
  routes() {
    const { from, to } = this;
    const count = Math.min(from.places.length, MOST_DRAWN);
    const drawn = numbered(count).map((k) => Math.floor((k * from.places.length) / count));
    const entropic = this.sinkhorn
      .parcels(drawn, this.partsFor(count))
      .map(([row = 0, ...rest]) => [drawn[row] ?? 0, ...rest]);
    return { sources: from.places, sinks: to.places, exact: this.exactly()?.parcels, entropic };
  }

  private get pairs(): number {
    return this.from.masses.length * this.to.masses.length;
  }

  private get canStream(): boolean {
    return this.values.epsilon >= this.problem.leastStreamedEpsilon();
  }

  private get sinkhorn(): Sinkhorn {
    if (!this.solver) throw new Error("This run has not started.");
    return this.solver;
  }

  private partsFor(sources: number): number {
    return Math.ceil(240 / sources);
  }

  private exactly() {
    const { problem } = this;
    if (this.exact || !problem.isSmall()) return this.exact;
    const plan = exactPlanOf(this.wasm, this.values, problem);
    this.exact = {
      cost: plan.costIn(problem),
      ...(this.values.kind === "clouds" && { parcels: plan.parcels(this.partsFor(this.from.places.length)) }),
      ...(this.pairs <= MOST_LISTED && { plan: plan.expandedIn(problem) }),
    };
    return this.exact;
  }

  private startOn(backend: Backend<Device>): void {
    const isAlwaysLog = this.values.form === "log";
    const isStreamed =
      backend.name === "webgpu" || (isAlwaysLog && !this.problem.isSmall() && this.canStream);
    this.backend = backend;
    this.solver = this.handles.own(
      accepted(
        this.wasm.openSinkhorn(this.problem, { ...this.values, isAlwaysLog }, backend.device, isStreamed),
      ),
    );
  }
}
