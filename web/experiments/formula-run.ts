import type { ContourStyle, Contours, Formula } from "#wasm/smooth";
import type { Window } from "./parameters.ts";

/** What any run on a typed function of x and y can draw. */
export class FormulaRun {
  constructor(protected readonly formula: Formula) {}

  mathML(): string {
    return this.formula.mathML();
  }

  contours(window: Window, side: number, style: ContourStyle): Contours {
    return this.formula.contours(window, side, style);
  }
}
