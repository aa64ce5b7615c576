import type { Connect } from "../runtime/connection.ts";
import type { Run } from "../runtime/engine.ts";
import { InputError } from "../runtime/input-error.ts";
import { RemoteRun } from "../runtime/remote-run.ts";
import { experimentNamed } from "./catalogue.ts";
import { type Result, readValues } from "./experiment.ts";
import { withSolution } from "./solution.ts";

type Scalar = string | number | boolean;
export type Params = Record<string, Scalar | readonly Scalar[] | undefined>;

export interface OpenRun {
  /** Takes up to `count` more steps. */
  step(count?: number): Promise<Result>;
  /** Runs to the end. */
  finish(): Promise<Result>;
  close(): void;
}

export async function openWith(connect: Connect, name: string, params: Params): Promise<OpenRun> {
  const experiment = experimentNamed(name);
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  const settings = Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
  const values = readValues(experiment, settings);
  const run = await RemoteRun.open<Run & { result(): Result }>(
    await connect(experiment.module, experiment.isInstant?.(settings)),
    name,
    values,
  );

  async function advance(count: number): Promise<Result> {
    const target = run.progress.steps + count;
    for (;;) {
      await run.advanceTo(target);
      if (run.progress.result) return withSolution(run.progress.result as Result);
      const result = await run.call("result");
      // Fetching the result may be what reveals a lost GPU, and the run then starts again.
      if ((await run.call("steps")) >= run.progress.steps) return withSolution(result);
    }
  }

  let queue: Promise<unknown> = Promise.resolve();
  function inTurn(count: number): Promise<Result> {
    const result = queue.then(() => advance(count));
    queue = result.catch(() => undefined);
    return result;
  }

  return {
    async step(count = 1) {
      if (!Number.isInteger(count) || count < 0)
        throw new InputError("step", "The count must be a whole number, 0 or more.");
      return inTurn(count);
    },
    finish: () => inTurn(Infinity),
    close() {
      run.close();
    },
  };
}
