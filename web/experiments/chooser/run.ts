import { SolverRun } from "../runs.ts";
import { evaluated } from "../messages.ts";
import { ADVICE } from "./advice.ts";
import type { ChooserValues } from "./experiment.ts";

/** It reads only the answers that it needs, and those are the questions that are asked. */
function choose(answers: ChooserValues): keyof typeof ADVICE {
  const isSmall = () => answers.size === "small";
  switch (answers.unknown) {
    case "whole":
      return ["linear", "kinked"].includes(answers.objective) ? "branch" : "relax";
    case "policy":
      return isSmall() ? "policy" : "value";
    case "distribution":
      return answers.priority === "accuracy" ? "mala" : "variational";
    case "matching":
      return answers.priority === "accuracy" ? "network" : "sinkhorn";
    case "numbers":
  }
  const { objective, constraints } = answers;
  if (objective === "sparse") return constraints === "none" ? "proximal" : "conic";
  if (objective === "kinked") return ["none", "linear"].includes(constraints) ? "epigraph" : "conic";
  if (objective === "linear" && ["none", "linear"].includes(constraints)) return "simplex";
  if (constraints === "simple") return objective === "average" ? "projectedSgd" : "projected";
  if (objective === "quadratic" && constraints === "linear") return "interior";
  if (constraints !== "none") return isSmall() ? "sqp" : "sparseNlp";
  if (objective === "average") return isSmall() ? "sgd" : "adam";
  if (!isSmall()) return "lbfgs";
  return objective === "quadratic" ? "factor" : objective === "residuals" ? "marquardt" : "newton";
}

export class ChooserRun extends SolverRun {
  constructor(private readonly values: ChooserValues) {
    super();
  }

  result() {
    const asked = new Set<string>();
    const watched = new Proxy(this.values, {
      get(values, name: keyof ChooserValues) {
        asked.add(name);
        return values[name];
      },
    });
    const [method, reason, lesson, python] = ADVICE[choose(watched)];
    return { ...evaluated(`${method}. ${reason}`), method, reason, lesson, python, asked: [...asked] };
  }
}
