import factory from "#wasm/variational";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { VariationalRun } from "../variational/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  return new Engine({ variational: openerOf(await instantiate(factory, bytes))(VariationalRun) });
}
