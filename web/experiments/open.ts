import type { Connect } from "../runtime/connection.ts";
import type { Run } from "../runtime/engine.ts";
import { InputError } from "../runtime/input-error.ts";
import { RemoteRun } from "../runtime/remote-run.ts";
import { experimentNamed } from "./catalogue.ts";
import { type Result, readValues } from "./experiment.ts";
import { publicResult } from "./solution.ts";
import { Importer } from "./table/import.ts";
import { takingTurns } from "../runtime/turns.ts";

type Scalar = string | number | boolean;
export type Params = Record<string, Scalar | readonly Scalar[] | undefined>;

export interface OpenRun {
  /** Takes up to `count` more steps. */
  step(count?: number): Promise<Result>;
  /** Runs to the end. */
  finish(): Promise<Result>;
  /** The weights of an experiment that trains, as a safetensors file, in 32-bit floats or with `half` in 16. */
  save(options?: { half?: boolean }): Promise<Uint8Array>;
  /** Starts training again from saved weights. */
  load(weights: Uint8Array): Promise<void>;
  close(): void;
}

type Opened = Run & { result(): Result; save(isHalf: boolean): Uint8Array; load(weights: Uint8Array): void };

export async function openWith(connect: Connect, name: string, params: Params): Promise<OpenRun> {
  const experiment = experimentNamed(name);
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  const settings = Object.fromEntries(given.map(([key, value]) => [key, String(value)]));
  const read = readValues(experiment, settings);
  const values = experiment.tableShape ? await new Importer(connect).resolve(experiment, read) : read;
  const run = await RemoteRun.open<Opened>(
    await connect(experiment.module, experiment.isInstant?.(settings)),
    name,
    values,
    { data: experiment.dataFor?.(values) },
  );

  async function advance(count: number): Promise<Result> {
    const target = run.progress.steps + count;
    for (;;) {
      await run.advanceTo(target);
      if (run.progress.result) return publicResult(run.progress.result as Result, values);
      const result = await run.call("result");
      // Fetching the result may be what reveals a lost GPU, and the run then starts again.
      if ((await run.call("steps")) >= run.progress.steps) return publicResult(result, values);
    }
  }

  const inTurn = takingTurns();
  const withWeights = <T>(work: () => Promise<T>) =>
    experiment.hasWeights ? inTurn(work) : Promise.reject(new InputError("weights", `${name} has none.`));

  return {
    async step(count = 1) {
      if (!Number.isInteger(count) || count < 0)
        throw new InputError("step", "The count must be a whole number, 0 or more.");
      return inTurn(() => advance(count));
    },
    finish: () => inTurn(() => advance(Infinity)),
    save: ({ half = false } = {}) => withWeights(() => run.call("save", half)),
    load: (weights) =>
      withWeights(async () => {
        await run.call("load", weights);
        await run.refresh();
      }),
    close() {
      run.close();
    },
  };
}
