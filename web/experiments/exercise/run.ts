import type { Formula, MainModule, Mark } from "#wasm/smooth";
import { accepted } from "../../runtime/input-error.ts";
import { Handles } from "../../runtime/wasm.ts";
import { SolverRun } from "../runs.ts";

/** The arithmetic of exercises. */
export class ExerciseRun extends SolverRun {
  constructor(private readonly wasm: MainModule) {
    super();
  }

  draw(seed: number, stream: number, count: number): number {
    return this.wasm.drawIndex(seed, stream, count);
  }

  evaluate(text: string): number {
    return this.reading(["x"], (read) => this.wasm.valuesAt(read(text), [0])[0] ?? NaN);
  }

  mark(answer: string, expected: string, variables: string[], derivative: number): Mark {
    return this.reading(variables, (read) => this.wasm.markAnswer(read(answer), read(expected), derivative));
  }

  private reading<T>(variables: string[], use: (read: (text: string) => Formula) => T): T {
    const handles = new Handles();
    try {
      return use((text) => handles.own(accepted(this.wasm.openFormulaIn(text, variables, "answer"))));
    } finally {
      handles.free();
    }
  }
}
