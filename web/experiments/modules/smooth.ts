import factory from "#wasm/smooth";
import { Engine } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { BasinsRun, DescentRun } from "../descent/run.ts";
import { LeastSquaresRun } from "../least-squares/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const wasm = await instantiate(factory, bytes);
  return new Engine({
    descent: (values, handles) => new DescentRun(wasm, values, handles),
    basins: (values, handles) => new BasinsRun(wasm, values, handles),
    "least-squares": (values, handles) => new LeastSquaresRun(wasm, values, handles),
  });
}
