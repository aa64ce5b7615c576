import type { ContourStyle, Contours, Formula } from "#wasm/smooth";
import type { Run } from "../runtime/engine.ts";
import { type Window, withCommas } from "./parameters.ts";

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

/** The start of a result that involves no solving. */
export const evaluated = (message: string) => ({ status: "evaluated", message, steps: 0 });

/** For messages. */
export const short = (value: number, digits = 4) =>
  String(Number(value.toPrecision(digits))).replaceAll("-", "−");
export const counted = (count: number, noun: string) =>
  `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Keeps what was last made from the data, which stay the same while a slider moves. */
export function cache<T>(free?: (old: T) => void) {
  let last: { key: string; value: T } | undefined;
  return (inputs: unknown, make: () => T): T => {
    const key = JSON.stringify(inputs);
    if (last?.key === key) return last.value;
    const value = make();
    if (last) free?.(last.value);
    last = { key, value };
    return value;
  };
}

/** At most `most` items, evenly spread. */
export function thinned<T>(list: T[], most: number): T[] {
  const stride = Math.ceil(list.length / most);
  return stride > 1 ? list.filter((_, i) => i % stride === 0) : list;
}
