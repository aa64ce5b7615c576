import factory from "#wasm/inference";
import { Engine } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import type { SamplerValues } from "../sampler/experiment.ts";
import { SamplerRun } from "../sampler/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const wasm = await instantiate(factory, bytes);
  return new Engine({ sampler: (values: SamplerValues, handles) => SamplerRun.open(wasm, values, handles) });
}
