import { bestSubset } from "./best-subset/experiment.ts";
import { branchAndBound } from "./branch-and-bound/experiment.ts";
import { chooser } from "./chooser/experiment.ts";
import { cnn } from "./cnn/experiment.ts";
import { convexFunction } from "./convex-function/experiment.ts";
import { convexSet } from "./convex-set/experiment.ts";
import { descent } from "./descent/experiment.ts";
import { digitGenerator } from "./digit-generator/experiment.ts";
import { duality } from "./duality/experiment.ts";
import { type Experiment, unknownName } from "./experiment.ts";
import { kkt } from "./kkt/experiment.ts";
import { lasso } from "./lasso/experiment.ts";
import { leastSquares } from "./least-squares/experiment.ts";
import { likelihood } from "./likelihood/experiment.ts";
import { linearProgram } from "./linear-program/experiment.ts";
import { logisticRegression } from "./logistic-regression/experiment.ts";
import { mdp } from "./mdp/experiment.ts";
import { mirrorDescent } from "./mirror-descent/experiment.ts";
import { mlp } from "./mlp/experiment.ts";
import { momentumMap } from "./momentum-map/experiment.ts";
import { posterior } from "./posterior/experiment.ts";
import { projection } from "./projection/experiment.ts";
import { quadraticForm } from "./quadratic-form/experiment.ts";
import { quantileRegression } from "./quantile-regression/experiment.ts";
import { recommender } from "./recommender/experiment.ts";
import { sampler } from "./sampler/experiment.ts";
import { scoreField } from "./score-field/experiment.ts";
import { sgd } from "./sgd/experiment.ts";
import { softmax } from "./softmax/experiment.ts";
import { surface } from "./surface/experiment.ts";
import { svm } from "./svm/experiment.ts";
import { taylor } from "./taylor/experiment.ts";
import { transport } from "./transport/experiment.ts";
import { variational } from "./variational/experiment.ts";
import { waterFilling } from "./water-filling/experiment.ts";
import { wordMover } from "./word-mover/experiment.ts";
import { workbench } from "./workbench/experiment.ts";

export const experiments: Experiment[] = [
  descent,
  leastSquares,
  taylor,
  surface,
  quadraticForm,
  likelihood,
  linearProgram,
  quantileRegression,
  softmax,
  duality,
  convexSet,
  convexFunction,
  logisticRegression,
  lasso,
  svm,
  kkt,
  waterFilling,
  branchAndBound,
  bestSubset,
  mdp,
  mlp,
  cnn,
  momentumMap,
  projection,
  mirrorDescent,
  sgd,
  variational,
  chooser,
  workbench,
  recommender,
  transport,
  wordMover,
  sampler,
  posterior,
  scoreField,
  digitGenerator,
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
