import factory from "#wasm/inference";
import { Engine, starterOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { PosteriorRun } from "../posterior/run.ts";
import { SamplerRun } from "../sampler/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const starter = starterOf(await instantiate(factory, bytes));
  return new Engine({ posterior: starter(PosteriorRun), sampler: starter(SamplerRun) });
}
