import { descent } from "./descent/experiment.ts";
import { type Experiment, unknownName } from "./experiment.ts";
import { leastSquares } from "./least-squares/experiment.ts";
import { sampler } from "./sampler/experiment.ts";

export const experiments: Experiment[] = [descent, leastSquares, sampler];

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
