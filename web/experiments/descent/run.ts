import type { Descent, DescentFrame, DescentSettings, MainModule, Outcome, Path } from "#wasm/smooth";
import type { Run } from "../../runtime/engine.ts";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { FormulaRun } from "../formula-run.ts";
import type { Window } from "../parameters.ts";
import type { DescentValues } from "./experiment.ts";

interface Ending extends Outcome {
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
export interface DescentResult extends Ending {
  runs: Racer[];
}

/** One for each run of the race. A single value serves them all. */
function settingsOf({ method, rate, tolerance, ascend }: DescentValues): DescentSettings[] {
  const count = Math.max(method.length, rate.length);
  const pick = <T>(name: string, list: T[], index: number) => {
    if (list.length === 1 || list.length === count) return list[index % list.length] as T;
    throw new InputError(name, `Give one value, or one for each of the ${count} runs.`);
  };
  return Array.from({ length: count }, (_, i) => ({
    method: { name: pick("method", method, i), rate: pick("rate", rate, i) },
    tolerance,
    ascending: ascend,
  }));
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

export class DescentRun extends FormulaRun implements Run {
  private readonly racers: { settings: DescentSettings; descent: Descent }[];

  constructor(wasm: MainModule, values: DescentValues, handles: Handles) {
    super(handles.own(accepted(wasm.openFormula(values.formula, values.start.length))));
    this.racers = settingsOf(values).map((settings) => ({
      settings,
      descent: handles.own(accepted(wasm.openDescent(this.formula, values.start, settings, values.steps))),
    }));
  }

  advance(count: number): void {
    for (const { descent } of this.racers) descent.advance(count);
  }

  steps(): number {
    return Math.max(...this.racers.map(({ descent }) => descent.steps()));
  }

  ended(): boolean {
    return this.racers.every(({ descent }) => descent.ended());
  }

  result(): DescentResult {
    const endings = this.racers.map(({ descent }) => endingOf(descent));
    const runs = this.racers.map(({ settings, descent }, i) => {
      const ending = endings[i] as Ending;
      const path = ending.objective === undefined ? { steps: [], points: [], values: [] } : descent.path();
      return { method: settings.method.name, rate: settings.method.rate, ...ending, path };
    });
    return { ...(endings[0] as Ending), runs };
  }

  frames(): DescentFrame[] {
    return this.racers.map(({ descent }) => descent.frame());
  }
}

export type BasinsValues = DescentValues & { view: Window };

/** The basins of the first run's method. A step is one start followed to its end. */
export class BasinsRun implements Run {
  private readonly basins;
  private runs = 0;

  constructor(wasm: MainModule, values: BasinsValues, handles: Handles) {
    const formula = handles.own(accepted(wasm.openFormula(values.formula, 2)));
    this.basins = handles.own(
      new wasm.Basins(formula, settingsOf(values)[0] as DescentSettings, values.view),
    );
  }

  advance(count: number): void {
    // One start can take 3 steps and the next 3,000, so a batch sized from the last one must stay small.
    const runs = Math.min(count, 50);
    this.basins.advance(runs);
    this.runs += runs;
  }

  steps(): number {
    return this.runs;
  }

  ended(): boolean {
    return this.basins.ended();
  }

  picture(palette: Uint32Array<ArrayBuffer>, line: number) {
    return {
      image: this.basins.shade(palette, line),
      attractors: this.basins.attractors(),
      done: this.basins.progress(),
    };
  }
}
