import factory from "#wasm/convex";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { KktRun } from "../kkt/run.ts";
import { LassoRun } from "../lasso/run.ts";

import { SvmRun } from "../svm/run.ts";
import { WaterFillingRun } from "../water-filling/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const opener = openerOf(await instantiate(factory, bytes));
  return new Engine({
    kkt: opener(KktRun),
    lasso: opener(LassoRun),

    svm: opener(SvmRun),
    "water-filling": opener(WaterFillingRun),
  });
}
