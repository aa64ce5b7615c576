import factory from "#wasm/calculus";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { ConvexFunctionRun } from "../convex-function/run.ts";
import { ConvexSetRun } from "../convex-set/run.ts";
import { TaylorRun } from "../taylor/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const opener = openerOf(await instantiate(factory, bytes));
  return new Engine({
    "convex-function": opener(ConvexFunctionRun),
    "convex-set": opener(ConvexSetRun),
    taylor: opener(TaylorRun),
  });
}
