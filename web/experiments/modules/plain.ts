// The runs that do no mathematics, and so need no wasm.
import { Engine } from "../../runtime/engine.ts";
import { ChooserRun } from "../chooser/run.ts";
import { TableRun } from "../table/run.ts";

export function startEngine(): Promise<Engine> {
  return Promise.resolve(
    new Engine({ chooser: (values) => new ChooserRun(values), table: (values) => new TableRun(values) }),
  );
}
