import { convexFunction } from "./convex-function/experiment.ts";
import { convexSet } from "./convex-set/experiment.ts";
import { descent } from "./descent/experiment.ts";
import { type Experiment, unknownName } from "./experiment.ts";
import { leastSquares } from "./least-squares/experiment.ts";
import { likelihood } from "./likelihood/experiment.ts";
import { logisticRegression } from "./logistic-regression/experiment.ts";
import { mirrorDescent } from "./mirror-descent/experiment.ts";
import { momentumMap } from "./momentum-map/experiment.ts";
import { projection } from "./projection/experiment.ts";
import { quadraticForm } from "./quadratic-form/experiment.ts";
import { sampler } from "./sampler/experiment.ts";
import { sgd } from "./sgd/experiment.ts";
import { surface } from "./surface/experiment.ts";
import { taylor } from "./taylor/experiment.ts";

export const experiments: Experiment[] = [
  descent,
  leastSquares,
  taylor,
  surface,
  quadraticForm,
  likelihood,
  convexSet,
  convexFunction,
  logisticRegression,
  momentumMap,
  projection,
  mirrorDescent,
  sgd,
  sampler,
];

export function experimentNamed(name: string): Experiment {
  const found = experiments.find((experiment) => experiment.name === name);
  if (found) return found;
  throw unknownName(
    "widget",
    "widget",
    name,
    experiments.map((experiment) => experiment.name),
  );
}
