import type { ContourStyle, DescentSettings, MainModule, MethodSettings, Relief } from "#wasm/smooth";
import type { Run } from "../../runtime/engine.ts";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import type { Pair, Window } from "../parameters.ts";
import { Race, descentSettings } from "../race.ts";
import { type DescentValues, PER_RUN } from "./experiment.ts";

/** One for each run of the race. A single value serves them all. */
function entrantsOf(values: DescentValues): DescentSettings[] {
  const count = Math.max(...PER_RUN.map((name) => values[name].length));
  const uneven = PER_RUN.find((name) => ![1, count].includes(values[name].length));
  if (uneven) throw new InputError(uneven, `Give one value, or one for each of the ${count} runs.`);
  return Array.from({ length: count }, (_, i) => {
    const own = PER_RUN.map((name) => [
      name === "method" ? "name" : name,
      values[name][i] ?? values[name][0],
    ]);
    return descentSettings(Object.fromEntries(own) as MethodSettings, {
      tolerance: values.tolerance,
      ascending: values.ascend,
    });
  });
}

export class DescentRun extends Race {
  constructor(
    private readonly wasm: MainModule,
    values: DescentValues,
    handles: Handles,
  ) {
    super(wasm, values, entrantsOf(values), handles);
  }

  /** Each run's latest step, with its settings and the contour of the model that it stepped on. */
  details() {
    return this.racers.map(({ descent, settings }) => {
      const frame = descent.frame();
      return {
        ...frame,
        settings: settings.method,
        modelContour: this.wasm.modelContour(frame.from, frame.working.model),
      };
    });
  }

  correctDigits(): number[][] {
    return this.racers.map(({ descent }) => descent.correctDigits());
  }

  relief(window: Window, turn: Pair, side: number, style: ContourStyle): Relief {
    return this.wasm.shadeRelief(this.formula, window, turn, side, style);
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
      new wasm.Basins(formula, entrantsOf(values)[0] as DescentSettings, values.view),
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
