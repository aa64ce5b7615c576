import factory from "#wasm/workbench";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { WorkbenchRun } from "../workbench/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  return new Engine({ workbench: openerOf(await instantiate(factory, bytes))(WorkbenchRun) });
}
