import type { Boundaries, Check, ContourStyle, Contours, Job, MainModule } from "#wasm/workbench";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import { columnOf } from "../table/imported.ts";
import type { WorkbenchValues } from "./experiment.ts";

const MOST_DRAWN = 1500;
/** A longer script is only written when it is asked for. */
const LONGEST_INPUT = 200_000;

interface Found {
  objective?: number;
  solution?: number[];
  standardErrors?: number[];
  slacks?: number[];
  multipliers?: number[];
  /** Whether the optimum is proved to be global. Absent where none was found. */
  isGlobal?: boolean;
  python?: string;
}

export class WorkbenchRun extends SolverRun {
  private readonly job: Job;
  private readonly isShort: boolean;

  constructor(wasm: MainModule, values: WorkbenchValues, handles: Handles) {
    super();
    const { model, imported } = values;
    const names = imported ? [...imported.summary.features, imported.summary.target] : [];
    const columns = imported ? names.map((_, j) => columnOf(imported, j)) : [];
    this.job = handles.own(
      accepted(wasm.openJob(model, { names, columns, faults: imported?.faults ?? [] }, values)),
    );
    this.isShort = model.length + (imported?.numbers.byteLength ?? 0) < LONGEST_INPUT;
    this.solvers.push(this.job);
  }

  /** docs/workbench.md says what the fields mean. */
  result() {
    const { kind, method, remark, variables, constraints } = this.job.reading();
    const { outcome, objective, checks, isGlobal, ...lists } = this.job.finding();
    const found: Found = {
      ...Object.fromEntries(
        Object.entries(lists).filter(([, list]) => list.length > 0 && list.every(Number.isFinite)),
      ),
      ...(Number.isFinite(objective) && { objective }),
      ...(["optimal", "converged"].includes(outcome.status) && { isGlobal }),
      ...(this.isShort && this.ended() && { python: this.python() }),
    };
    const measured: Check[] = checks.filter(({ value }) => Number.isFinite(value));
    return {
      ...outcome,
      steps: this.steps(),
      kind,
      method,
      remark,
      variables,
      constraints,
      checks: measured,
      isInPlane: this.job.isInPlane(),
      ...found,
    };
  }

  python(): string {
    return this.job.python();
  }

  /** `rows` are a fit's x, y and fitted y. */
  backdrop() {
    const { mathML, axes } = this.job.reading();
    return { mathML, axes, rows: this.job.fittedRows(MOST_DRAWN) };
  }

  curveAt(xs: number[]): number[] {
    return this.job.curveAt(xs);
  }

  contours(window: Window, side: number, style: ContourStyle): Contours {
    const formula = this.job.formula();
    const contours = formula.contours(window, side, style);
    formula.delete();
    return contours;
  }

  boundaries(window: Window, veil: number): Boundaries {
    return this.job.boundaries(window, veil);
  }
}
