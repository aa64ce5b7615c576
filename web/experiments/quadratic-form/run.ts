import type { Curvature, MainModule } from "#wasm/smooth";
import type { Handles } from "../../runtime/wasm.ts";
import { SurfaceRun } from "../surface/run.ts";
import type { QuadraticFormValues } from "./experiment.ts";

const SHAPES: Record<Curvature["definiteness"], string> = {
  "positive definite": "a bowl, with one minimum",
  "positive semidefinite": "a trough, with a line of minima",
  "negative definite": "a dome, with one maximum",
  "negative semidefinite": "a ridge, with a line of maxima",
  indefinite: "a saddle, with no minimum or maximum",
  zero: "flat",
  undefined: "undefined",
};

const formOf = ({ a11, a12, a21, a22 }: QuadraticFormValues) =>
  `(${a11})x^2 + (${a12})x y + (${a21})y x + (${a22})y^2`;

/** `gradient` comes from differentiating the written-out form, and so checks the matrix identity. */
export class QuadraticFormRun extends SurfaceRun {
  constructor(
    wasm: MainModule,
    private readonly values: QuadraticFormValues,
    handles: Handles,
  ) {
    super(wasm, { formula: formOf(values), point: values.point }, handles);
  }

  override result() {
    const { a11, a12, a21, a22, point } = this.values;
    const result = super.result();
    const times = (rows: number[][]) => this.wasm.times(rows, point);
    return {
      ...result,
      message: `A + Aᵀ is ${result.definiteness}, so the surface is ${SHAPES[result.definiteness]}.`,
      bySymmetricPart: times([
        [a11 + a11, a12 + a21],
        [a21 + a12, a22 + a22],
      ]),
      byDoubling: times([
        [2 * a11, 2 * a12],
        [2 * a21, 2 * a22],
      ]),
    };
  }
}
