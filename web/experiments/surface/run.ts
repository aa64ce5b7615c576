import type { Analysis, ContourStyle, MainModule, Relief } from "#wasm/smooth";
import { accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Pair, Window } from "../parameters.ts";
import { FormulaRun } from "../runs.ts";
import { evaluated, short } from "../messages.ts";

const FIELD_SIDE = 13;

function describe({ point, curvature, kind }: Analysis): string {
  if (![point.value, ...point.gradient].every(Number.isFinite))
    return "The function or its gradient is undefined at this point.";
  if (curvature.definiteness === "undefined")
    return "The surface has a crease or a point here, so its derivatives may not exist.";
  if (kind === "not critical")
    return `The steepest ascent here has slope ${short(Math.hypot(...point.gradient))}. The Hessian is ${curvature.definiteness}.`;
  const verdict =
    kind === "inconclusive"
      ? "the second-derivative test is silent"
      : `it is a ${kind === "saddle" ? kind : `local ${kind}`}`;
  return `This is a critical point. The Hessian is ${curvature.definiteness}, and ${verdict}.`;
}

export class SurfaceRun extends FormulaRun {
  protected readonly analysis: Analysis;

  constructor(
    protected readonly wasm: MainModule,
    values: { formula: string; point: Pair },
    handles: Handles,
  ) {
    super(handles.own(accepted(wasm.openFormula(values.formula, 2))));
    this.analysis = wasm.analyse(this.formula, values.point);
  }

  result() {
    const { point, curvature, axes, kind } = this.analysis;
    const isFinite = [point.value, ...point.gradient].every(Number.isFinite);
    return {
      ...evaluated(describe(this.analysis)),
      ...(isFinite && { objective: point.value, gradient: point.gradient }),
      ...curvature,
      ...(axes.length === 0 && { hessian: [] }),
      axes,
      kind,
    };
  }

  /** The gradient on a grid, and the corners of a patch of the tangent plane. */
  overlay([left, right, bottom, top]: Window) {
    const shares = Array.from({ length: FIELD_SIDE }, (_, i) => (i + 0.5) / FIELD_SIDE);
    const points = shares.flatMap((across) =>
      shares.map((up) => [left + across * (right - left), bottom + up * (top - bottom)]),
    );
    const {
      x: [x = 0, y = 0],
      value,
      gradient,
    } = this.analysis.point;
    const [dx, dy] = [(right - left) / 6, (top - bottom) / 6];
    const offsets: Pair[] = [
      [-dx, -dy],
      [dx, -dy],
      [dx, dy],
      [-dx, dy],
    ];
    const rises = this.wasm.times(offsets, gradient);
    return {
      points,
      gradients: this.wasm.gradientsAt(this.formula, points),
      tangent: offsets.map(([u, v], i) => [x + u, y + v, value + (rises[i] ?? NaN)]),
    };
  }

  relief(window: Window, turn: Pair, side: number, style: ContourStyle): Relief {
    return this.wasm.shadeRelief(this.formula, window, turn, side, style);
  }
}
