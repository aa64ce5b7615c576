import factory from "#wasm/models";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { LikelihoodRun } from "../likelihood/run.ts";
import { LogisticRegressionRun } from "../logistic-regression/run.ts";
import { MirrorDescentRun } from "../mirror-descent/run.ts";
import { ProjectionRun } from "../projection/run.ts";
import { SgdRun } from "../sgd/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const opener = openerOf(await instantiate(factory, bytes));
  return new Engine({
    likelihood: opener(LikelihoodRun),
    "logistic-regression": opener(LogisticRegressionRun),
    "mirror-descent": opener(MirrorDescentRun),
    projection: opener(ProjectionRun),
    sgd: opener(SgdRun),
  });
}
