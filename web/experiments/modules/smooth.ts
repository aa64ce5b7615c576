import factory from "#wasm/smooth";
import { Engine } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import type { DescentValues } from "../descent/experiment.ts";
import { BasinsRun, type BasinsValues, DescentRun } from "../descent/run.ts";
import type { LeastSquaresValues } from "../least-squares/experiment.ts";
import { LeastSquaresRun } from "../least-squares/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const wasm = await instantiate(factory, bytes);
  return new Engine({
    descent: (values: DescentValues, handles) => new DescentRun(wasm, values, handles),
    basins: (values: BasinsValues, handles) => new BasinsRun(wasm, values, handles),
    "least-squares": (values: LeastSquaresValues, handles) => new LeastSquaresRun(wasm, values, handles),
  });
}
