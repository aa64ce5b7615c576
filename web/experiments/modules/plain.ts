// The runs that do no mathematics, and so need no wasm.
import { Engine } from "../../runtime/engine.ts";
import type { ChooserValues } from "../chooser/experiment.ts";
import { ChooserRun } from "../chooser/run.ts";
import type { TableValues } from "../table/parameters.ts";
import { TableRun } from "../table/run.ts";

export function startEngine(): Promise<Engine> {
  return Promise.resolve(
    new Engine({
      chooser: (values: ChooserValues) => new ChooserRun(values),
      table: (values: TableValues) => new TableRun(values),
    }),
  );
}
