import type { MainModule } from "#wasm/convex";
import { SolverRun } from "../runs.ts";
import { counted, short } from "../messages.ts";
import type { WaterFillingValues } from "./experiment.ts";

export class WaterFillingRun extends SolverRun {
  constructor(
    private readonly wasm: MainModule,
    private readonly values: WaterFillingValues,
  ) {
    super();
  }

  /** `solution` is the powers, and `objective` the capacity in nats. */
  result() {
    const { noise, budget } = this.values;
    const { powers, capacity, ...rest } = this.wasm.fillWithWater(noise, budget);
    const evenCapacity = this.wasm.capacityOf(
      noise,
      noise.map(() => budget / noise.length),
    );
    const wet = powers.filter((power) => power > 0).length;
    const message = `Optimal: the level is ${short(rest.level)}, which wets ${wet} of ${counted(noise.length, "channel")}. The capacity is ${short(capacity)}, against ${short(evenCapacity)} for an equal split.`;
    return {
      status: "optimal",
      message,
      steps: 0,
      solution: powers,
      objective: capacity,
      ...rest,
      evenCapacity,
    };
  }

  budgetFor(level: number): number {
    return this.wasm.budgetFor(this.values.noise, level);
  }
}
