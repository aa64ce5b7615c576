import type { MainModule, Mdp, PlanningRun } from "#wasm/planning";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { SolverRun } from "../runs.ts";
import { counted } from "../messages.ts";
import type { MdpValues } from "./experiment.ts";

export class MdpRun extends SolverRun {
  private readonly mdp: Mdp;
  private readonly planning: PlanningRun;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: MdpValues,
    handles: Handles,
  ) {
    super();
    const isGrid = values.world === "grid";
    this.mdp = isGrid
      ? accepted(wasm.gridWorld(values.grid, values.slip, values.floor, values.discount))
      : { ...values, terminal: [] };
    this.planning = handles.own(
      accepted(
        wasm.openPlanningRun(this.mdp, values.once && !isGrid, values.method, values.threshold, values.steps),
      ),
    );
    this.solvers.push(this.planning);
    const { length } = this.mdp.states;
    if (values.start > length) throw new InputError("start", `There are only ${counted(length, "state")}.`);
  }

  /**
   * `solution` is the values reached, and `exact` the optimal ones. `history` has rows of a step, its largest
   * change and its largest error.
   */
  result() {
    const { planning, mdp } = this;
    const exact = planning.exactValues();
    const { values, ...frame } = this.frame();
    return {
      ...planning.outcome(),
      ...frame,
      solution: values,
      exact,
      states: mdp.states,
      actions: mdp.actions,
      terminal: planning.terminal(),
      history: planning.history(exact),
    };
  }

  /** The values now, and the policy that is greedy for them. The tables have a row for each action. */
  frame() {
    const { planning } = this;
    const values = planning.values();
    const qValues = planning.qValues(values);
    return {
      steps: planning.steps(),
      values,
      qValues,
      isBest: this.wasm.bestActions(qValues),
      policy: planning.policy(),
    };
  }

  /** Under that policy. `expected` is its exact value at the start. */
  episodes() {
    const { planning } = this;
    const { start, episodes, seed } = this.values;
    return {
      ...planning.simulate(start - 1, episodes, seed),
      expected: planning.valuesOf(planning.policy())[start - 1] ?? NaN,
    };
  }
}
