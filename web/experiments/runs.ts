import type { ContourStyle, Contours, Formula } from "#wasm/smooth";
import type { Run } from "../runtime/engine.ts";
import type { Window } from "./parameters.ts";

/** A run of C++ solvers in step with one another. With none, it has ended as soon as it is opened. */
export class SolverRun implements Run {
  protected readonly solvers: Run[] = [];

  advance(count: number): void | Promise<void> {
    for (const solver of this.solvers) void solver.advance(count);
  }

  steps(): number {
    return Math.max(0, ...this.solvers.map((solver) => solver.steps()));
  }

  ended(): boolean {
    return this.solvers.every((solver) => solver.ended());
  }
}

/** One on a typed formula. */
export class FormulaRun extends SolverRun {
  constructor(protected readonly formula: Formula) {
    super();
  }

  mathML(): string {
    return this.formula.mathML();
  }

  contours(window: Window, side: number, style: ContourStyle): Contours {
    return this.formula.contours(window, side, style);
  }
}
