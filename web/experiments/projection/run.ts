import type { MainModule } from "#wasm/models";
import type { Handles } from "../../runtime/wasm.ts";
import { Race, descentSettings } from "../race.ts";
import type { ProjectionValues } from "./experiment.ts";

export class ProjectionRun extends Race {
  constructor(wasm: MainModule, values: ProjectionValues, handles: Handles) {
    const {
      set: kind,
      radius,
      bounds: [lower, upper],
      rate,
    } = values;
    super(
      wasm,
      values,
      [descentSettings({ name: "projected", rate, constraint: { kind, radius, lower, upper } })],
      handles,
    );
  }
}
