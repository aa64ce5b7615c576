import factory from "#wasm/factorization";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { RecommenderRun } from "../recommender/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  return new Engine({ recommender: openerOf(await instantiate(factory, bytes))(RecommenderRun) });
}
