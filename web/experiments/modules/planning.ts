import factory from "#wasm/planning";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { MdpRun } from "../mdp/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  return new Engine({ mdp: openerOf(await instantiate(factory, bytes))(MdpRun) });
}
