import factory, { type MainModule } from "#wasm/learning";
import { Engine, type Opener, type Run } from "../../runtime/engine.ts";
import { type Handles, instantiate } from "../../runtime/wasm.ts";
import { CnnRun } from "../cnn/run.ts";
import { DigitGeneratorRun } from "../digit-generator/run.ts";
import { MlpRun } from "../mlp/run.ts";

import { ScoreFieldRun } from "../score-field/run.ts";

type NetworkClass = new (wasm: MainModule, values: never, handles: Handles) => { start(): Promise<Run> };

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const wasm = await instantiate(factory, bytes);
  const starter =
    (Class: NetworkClass): Opener =>
    (...args) =>
      new Class(wasm, ...args).start();
  return new Engine({
    cnn: starter(CnnRun),
    "digit-generator": starter(DigitGeneratorRun),
    mlp: starter(MlpRun),

    "score-field": starter(ScoreFieldRun),
  });
}
