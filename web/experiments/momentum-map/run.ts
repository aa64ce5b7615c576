import type { ContourStyle, Contours, MainModule } from "#wasm/smooth";
import type { Handles } from "../../runtime/wasm.ts";
import type { Window } from "../parameters.ts";
import { Race, descentSettings } from "../race.ts";
import type { MomentumMapValues } from "./experiment.ts";

export class MomentumMapRun extends Race {
  private readonly analysis;

  constructor(
    private readonly wasm: MainModule,
    private readonly values: MomentumMapValues,
    handles: Handles,
  ) {
    const { condition, method, rate, beta, steps } = values;
    super(
      wasm,
      { formula: `(x^2 + ${condition}y^2)/2`, start: [-4, 1], steps },
      [descentSettings({ name: method, rate, beta })],
      handles,
    );
    this.analysis = { condition, looksAhead: method === "nesterov" };
  }

  override result() {
    const { wasm, analysis } = this;
    const [rate = 0, beta = 0] = wasm.bestMomentum(analysis);
    return {
      ...super.result(),
      contraction: wasm.contraction(analysis, this.values.rate, this.values.beta),
      best: { rate, beta, contraction: wasm.contraction(analysis, rate, beta) },
    };
  }

  map(window: Window, side: number, style: ContourStyle): Contours {
    return this.wasm.shadeContraction(this.analysis, window, side, style);
  }
}
