import type {
  Descent,
  DescentFrame,
  DescentSettings,
  MainModule,
  MethodSettings,
  Outcome,
  Path,
} from "#wasm/smooth";
import { accepted } from "../runtime/input-error.ts";
import type { Handles } from "../runtime/wasm.ts";
import { FormulaRun } from "./runs.ts";

export interface Ending extends Outcome {
  steps: number;
  solution: number[];
  /** Absent where the function is undefined at the start. */
  objective?: number;
  gradient?: number[];
}

export interface Racer extends Ending {
  method: string;
  rate: number;
  path: Path;
}

/** The first run's ending, and every run in full. */
export interface RaceResult extends Ending {
  runs: Racer[];
}

const USUAL_SETTINGS = {
  beta: 0.9,
  decay: 0.9,
  beta1: 0.9,
  beta2: 0.999,
  epsilon: 1e-8,
  memory: 10,
  search: "auto",
};
export const UNCONSTRAINED = { kind: "none", lower: 0, upper: 0, radius: 0 } as const;

export function descentSettings(
  method: Pick<MethodSettings, "name" | "rate"> & Partial<MethodSettings>,
  rest: Partial<DescentSettings> = {},
): DescentSettings {
  return {
    tolerance: 1e-9,
    ascending: false,
    subject: "f",
    ...rest,
    method: { ...USUAL_SETTINGS, constraint: UNCONSTRAINED, ...method },
  };
}

function endingOf(descent: Descent): Ending {
  const { x, value, gradient } = descent.current();
  const isFinite = [value, ...gradient].every(Number.isFinite);
  return {
    ...descent.outcome(),
    steps: descent.steps(),
    solution: x,
    ...(isFinite && { objective: value, gradient }),
  };
}

export function racerOf(descent: Descent, { method }: DescentSettings, ending = endingOf(descent)): Racer {
  const path =
    ending.objective === undefined ? { steps: [], points: [], values: [], evaluations: [] } : descent.path();
  return { method: method.name, rate: method.rate, ...ending, path };
}

export interface Course {
  formula: string;
  start: number[];
  steps: number;
}

/** Methods that descend on one typed function from one start. */
export class Race extends FormulaRun {
  protected readonly racers: { settings: DescentSettings; descent: Descent }[];

  constructor(
    wasm: Pick<MainModule, "openFormula" | "openDescent">,
    { formula, start, steps }: Course,
    entrants: DescentSettings[],
    handles: Handles,
  ) {
    super(handles.own(accepted(wasm.openFormula(formula, start.length))));
    this.racers = entrants.map((settings) => ({
      settings,
      descent: handles.own(accepted(wasm.openDescent(this.formula, start, settings, steps))),
    }));
    this.solvers.push(...this.racers.map(({ descent }) => descent));
  }

  result(): RaceResult {
    const endings = this.racers.map(({ descent }) => endingOf(descent));
    return {
      ...(endings[0] as Ending),
      runs: this.racers.map(({ descent, settings }, i) => racerOf(descent, settings, endings[i])),
    };
  }

  frames(): DescentFrame[] {
    return this.racers.map(({ descent }) => descent.frame());
  }
}
