import type { MainModule } from "#wasm/transport";
import { InputError, accepted } from "../../runtime/input-error.ts";
import type { Handles } from "../../runtime/wasm.ts";
import { quote } from "../parameters.ts";
import { SolverRun } from "../runs.ts";
import { short } from "../messages.ts";
import { MOST_TEXTS, type WordMoverValues } from "./experiment.ts";
import { bagOf, glove, readVocabulary } from "./vocabulary.ts";

const MOST_WORDS = 200;

const named = (words: string[]) =>
  words.slice(0, 8).map(quote).join(", ") + (words.length > 8 ? ` and ${words.length - 8} more` : "");

export class WordMoverRun extends SolverRun {
  private readonly bag;
  private readonly comparisons;

  constructor(wasm: MainModule, values: WordMoverValues, handles: Handles) {
    super();
    const vocabulary = values.vectors.trim() ? readVocabulary(values.vectors) : glove;
    const read = (text: string, parameter: string) => {
      const bag = bagOf(text, vocabulary, values.common);
      const reason =
        bag.unknown.length > 0
          ? `There is no vector for ${named(bag.unknown)}.`
          : "Common words are left out.";
      if (bag.words.length === 0)
        throw new InputError(parameter, `No word of ${quote(text)} counts. ${reason}`);
      if (bag.words.length > MOST_WORDS)
        throw new InputError(parameter, `A text can have at most ${MOST_WORDS} different words.`);
      return bag;
    };
    const others = values.others.split(/[\r\n]+/).filter((line) => line.trim());
    if (others.length === 0 || others.length > MOST_TEXTS)
      throw new InputError("others", `Give from 1 to ${MOST_TEXTS} texts, one on each line.`);
    const first = (this.bag = read(values.text, "text"));
    const placesOf = (words: string[]) => words.map((word) => vocabulary(word) ?? []);
    const device = handles.own(new wasm.CpuDevice());
    this.comparisons = others.map((text) => {
      const bag = read(text, "others");
      const problem = handles.own(
        accepted(
          wasm.openTransportProblem(
            first.counts,
            bag.counts,
            placesOf(first.words),
            placesOf(bag.words),
            false,
          ),
        ),
      );
      const sinkhorn = handles.own(
        accepted(wasm.openSinkhorn(problem, { ...values, isAlwaysLog: false }, device, false)),
      );
      this.solvers.push(sinkhorn);
      return { text, bag, sinkhorn, exact: problem.solveExactly() };
    });
  }

  /** `solution` has the exact distance to each of the others. */
  result() {
    const { bag } = this;
    const comparisons = this.comparisons.map(({ text, bag: other, sinkhorn, exact }) => {
      const { cost, marginalError } = sinkhorn.summary();
      const plan = sinkhorn.planRows([...bag.words.keys()]);
      return {
        text,
        ...other,
        distance: exact.cost,
        plan: exact.plan,
        sinkhorn: { status: sinkhorn.outcome().status, cost, marginalError, plan },
      };
    });
    const solution = comparisons.map(({ distance }) => distance);
    const objective = Math.min(...solution);
    const unknown = [...new Set([bag, ...comparisons].flatMap((each) => each.unknown))];
    const worst = Math.max(...comparisons.map(({ sinkhorn }) => sinkhorn.marginalError));
    const message = [
      `The nearest is ${quote(comparisons[solution.indexOf(objective)]?.text ?? "")}, at ${short(objective)}.`,
      unknown.length > 0 && `Left out, for want of a vector: ${named(unknown)}.`,
      worst > 1e-3 && `Sinkhorn has not converged: its marginals are off by up to ${short(worst, 2)}.`,
    ];
    return {
      status: this.ended() ? "optimal" : "running",
      message: message.filter(Boolean).join(" "),
      steps: this.steps(),
      objective,
      solution,
      ...bag,
      comparisons,
    };
  }
}
