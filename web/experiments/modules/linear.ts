import factory from "#wasm/linear";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { BestSubsetRun } from "../best-subset/run.ts";
import { BranchAndBoundRun } from "../branch-and-bound/run.ts";
import { DualityRun } from "../duality/run.ts";
import { LinearProgramRun } from "../linear-program/run.ts";
import { QuantileRegressionRun } from "../quantile-regression/run.ts";
import { SoftmaxRun } from "../softmax/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const opener = openerOf(await instantiate(factory, bytes));
  return new Engine({
    "best-subset": opener(BestSubsetRun),
    "branch-and-bound": opener(BranchAndBoundRun),
    duality: opener(DualityRun),
    "linear-program": opener(LinearProgramRun),
    "quantile-regression": opener(QuantileRegressionRun),
    softmax: opener(SoftmaxRun),
  });
}
