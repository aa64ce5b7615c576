import factory from "#wasm/transport";
import { Engine, openerOf, starterOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { TransportRun } from "../transport/run.ts";
import { WordMoverRun } from "../word-mover/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const wasm = await instantiate(factory, bytes);
  return new Engine({ transport: starterOf(wasm)(TransportRun), "word-mover": openerOf(wasm)(WordMoverRun) });
}
