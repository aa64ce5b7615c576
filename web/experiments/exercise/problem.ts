import type { Mark } from "#wasm/smooth";
import type { Connect } from "../../runtime/connection.ts";
import { InputError } from "../../runtime/input-error.ts";
import { RemoteRun } from "../../runtime/remote-run.ts";
import type { Settings } from "../experiment.ts";
import { openWith } from "../open.ts";
import type { ExerciseRun } from "./run.ts";

/** How an exercise gets its numbers, in order. Texts may hold `{name}` for an earlier one. */
export type Step =
  | { name: string; choices: number[] }
  | { name: string; experiment: string; settings: Settings; path: string }
  | { name: string; formula: string };

export interface Question {
  expected: string;
  variables: string[];
  /** The answer is the derivative of `expected` in this variable; −1 for `expected` itself. */
  derivative: number;
}

export interface Recipe {
  steps: Step[];
  questions: Question[];
}

export type Numbers = Record<string, number>;

export const valueAt = (record: unknown, path: string) =>
  path.split(".").reduce((at, key) => (at as Record<string, unknown> | undefined)?.[key], record);

/** In a formula a number goes in brackets, so that a negative one keeps its meaning. */
export function filledIn(text: string, numbers: Numbers, isFormula = true): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) =>
    isFormula ? `(${numbers[name] ?? "?"})` : String(numbers[name]),
  );
}

async function withArithmetic<T>(
  connect: Connect,
  use: (run: RemoteRun<ExerciseRun>) => Promise<T>,
): Promise<T> {
  const run = await RemoteRun.open<ExerciseRun>(await connect("smooth"), "exercise", {});
  try {
    return await use(run);
  } finally {
    run.close();
  }
}

/** The numbers of an exercise for one seed. */
export function pose(connect: Connect, { steps }: Recipe, seed: number): Promise<Numbers> {
  return withArithmetic(connect, async (arithmetic) => {
    const numbers: Numbers = {};
    for (const [i, step] of steps.entries()) {
      let value: unknown;
      if ("choices" in step) {
        value = step.choices[await arithmetic.call("draw", seed, i, step.choices.length)];
      } else if ("formula" in step) {
        value = await arithmetic.call("evaluate", filledIn(step.formula, numbers));
      } else {
        const settings = Object.entries(step.settings).map(([name, text]) => [
          name,
          filledIn(text, numbers, name === "formula"),
        ]);
        const run = await openWith(connect, step.experiment, Object.fromEntries(settings) as Settings);
        value = valueAt(await run.finish(), step.path);
        run.close();
      }
      if (typeof value !== "number" || !Number.isFinite(value))
        throw new Error(`${step.name} is ${String(value)} for seed ${seed}.`);
      numbers[step.name] = value;
    }
    return numbers;
  });
}

/** An answer that cannot be read gets the parser's message as its feedback. */
export function mark(
  connect: Connect,
  { expected, variables, derivative }: Question,
  numbers: Numbers,
  answer: string,
): Promise<Mark> {
  if (!answer.trim()) return Promise.resolve({ isRight: false, feedback: "Type an answer." });
  return withArithmetic(connect, (arithmetic) =>
    arithmetic.call("mark", answer, filledIn(expected, numbers), variables, derivative),
  ).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return { isRight: false, feedback: `Column ${error.column ?? 1}: ${error.reason}` };
  });
}
