import factory from "#wasm/learning";
import { Engine, starterOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { CnnRun } from "../cnn/run.ts";
import { DigitGeneratorRun } from "../digit-generator/run.ts";
import { MlpRun } from "../mlp/run.ts";

import { ScoreFieldRun } from "../score-field/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const starter = starterOf(await instantiate(factory, bytes));
  return new Engine({
    cnn: starter(CnnRun),
    "digit-generator": starter(DigitGeneratorRun),
    mlp: starter(MlpRun),

    "score-field": starter(ScoreFieldRun),
  });
}
