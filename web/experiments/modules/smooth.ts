import factory from "#wasm/smooth";
import { Engine, openerOf } from "../../runtime/engine.ts";
import { instantiate } from "../../runtime/wasm.ts";
import { BasinsRun, DescentRun } from "../descent/run.ts";
import { ExerciseRun } from "../exercise/run.ts";
import { LeastSquaresRun } from "../least-squares/run.ts";
import { MomentumMapRun } from "../momentum-map/run.ts";
import { QuadraticFormRun } from "../quadratic-form/run.ts";
import { SurfaceRun } from "../surface/run.ts";

export async function startEngine(bytes: ArrayBuffer): Promise<Engine> {
  const opener = openerOf(await instantiate(factory, bytes));
  return new Engine({
    basins: opener(BasinsRun),
    descent: opener(DescentRun),
    exercise: opener(ExerciseRun),
    "least-squares": opener(LeastSquaresRun),
    "momentum-map": opener(MomentumMapRun),
    "quadratic-form": opener(QuadraticFormRun),
    surface: opener(SurfaceRun),
  });
}
