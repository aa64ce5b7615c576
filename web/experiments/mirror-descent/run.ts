import type { ContourStyle, Contours, MainModule } from "#wasm/models";
import type { Handles } from "../../runtime/wasm.ts";
import { Race, UNCONSTRAINED, descentSettings } from "../race.ts";
import { type MirrorDescentValues, sharesOf } from "./experiment.ts";

/** The first run is exponentiated gradient, and the second projected gradient. */
export class MirrorDescentRun extends Race {
  constructor(
    private readonly wasm: MainModule,
    private readonly values: MirrorDescentValues,
    handles: Handles,
  ) {
    const constraint = { ...UNCONSTRAINED, kind: "simplex" } as const;
    const entrants = ["exponentiated", "projected"].map((name) =>
      descentSettings({ name, rate: values.rate, constraint }),
    );
    super(wasm, { ...values, start: sharesOf(values.start) }, entrants, handles);
  }

  /** Each run's latest step, with its own balls about the start and the point. */
  details() {
    const ball = (centre: number[], i: number) =>
      this.wasm.divergenceBall(centre, this.values.radius, i === 0);
    return this.frames().map((frame, i) => ({
      ...frame,
      balls: [ball(sharesOf(this.values.start), i), ball(frame.to.x, i)],
    }));
  }

  shade(side: number, style: ContourStyle): Contours {
    return this.wasm.shadeSimplex(this.formula, side, style);
  }
}
