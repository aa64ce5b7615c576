// Turns the `check` block of an exercise into a form, and its @{name}s into numbers that can be redrawn.
import { connect } from "../entries/connect.ts";
import {
  type Numbers,
  type Question,
  type Recipe,
  type Step,
  filledIn,
  mark,
  pose,
} from "../experiments/exercise/problem.ts";
import { messageOf } from "../runtime/input-error.ts";
import { pretty } from "../ui/format.ts";
import { typeset } from "./markdown.ts";
import { SiteError, each, escape, readAttributes, replaceEach } from "./markup.ts";

const FIRST_SEED = 1;
const SEEDS_TRIED = 12;

function readStep(line: string): Step {
  const [, name = "", verb, rest = ""] = /^(\w+) (from|=) (.+)$/.exec(line) ?? [];
  if (!verb) throw new SiteError(`Cannot read “${line}”.`);
  if (verb === "from") {
    const [, low, high] = /^(-?\d+)\.\.(-?\d+)$/.exec(rest) ?? [];
    return {
      name,
      choices: low
        ? Array.from({ length: Number(high) - Number(low) + 1 }, (_, i) => Number(low) + i)
        : rest.split(" ").map(Number),
    };
  }
  const [, experiment, settings = "", path = ""] = /^([a-z-]+) (.*)\| ([\w.]+)$/.exec(rest) ?? [];
  return experiment
    ? { name, experiment, settings: readAttributes(settings), path }
    : { name, formula: rest };
}

/** ask LABEL :: EXPECTED [:: VARIABLES], where EXPECTED may begin with d/dx. */
function readQuestion(line: string): Question & { label: string } {
  const [label = "", answer = "", names = ""] = line.slice("ask ".length).split(" :: ");
  const variables = names.split(" ").filter(Boolean);
  const [, variable, expected = answer] = /^d\/d(\w+) (.+)$/.exec(answer) ?? [];
  return { label, expected, variables, derivative: variable ? variables.indexOf(variable) : -1 };
}

/** For many seeds the numbers must exist, and the marker must accept the answer and be able to refuse one. */
async function tryOut(recipe: Recipe): Promise<void> {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS_TRIED; seed++) {
    const numbers = await pose(connect, recipe, seed);
    for (const question of recipe.questions) {
      const own = await mark(
        connect,
        { ...question, derivative: -1 },
        numbers,
        filledIn(question.expected, numbers),
      );
      const absurd = await mark(connect, question, numbers, "987654");
      if (!own.isRight || absurd.isRight)
        throw new Error(`“${question.expected}” cannot be marked for seed ${seed}: ${own.feedback}`);
    }
  }
}

function formOf(recipe: Recipe, labels: string[]): string {
  const label = (text: string) => text.replace(/\$(.+?)\$/g, (_, source: string) => typeset(source));
  const rows = each(
    labels,
    (text) =>
      `<div class="question"><label><span class="unseen">Answer:</span>${label(text)} <input type="text" autocomplete="off" autocapitalize="off" spellcheck="false"></label><output></output></div>`,
  );
  const buttons = '<button value="check">Check</button> <button value="renew">New numbers</button>';
  return `<optlab-exercise data-recipe="${escape(JSON.stringify(recipe))}" data-seed="${FIRST_SEED}"><form>${rows}<div class="actions">${buttons}</div></form></optlab-exercise>`;
}

/** Gives Markdown with stand-ins, which pass through the typesetter as digits, and the way to fill them in afterwards. */
export async function poseExercises(
  source: string,
): Promise<{ markdown: string; fillIn: (html: string) => string }> {
  const slots: { name: string; value: number }[] = [];
  const forms: string[] = [];
  const standIn = (numbers: Numbers) => (_: string, name: string) => {
    const value = numbers[name];
    if (value === undefined) throw new Error(`@{${name}} is not one of its numbers.`);
    return `{${98_760_000 + slots.push({ name, value }) - 1}}`;
  };

  const markdown = await replaceEach(source, /^(:::: exercise (\S+)[^]*?^::::)$/gm, async (block, id) => {
    const [check, body = ""] = /^```check\n([^]*?)\n```$/m.exec(block) ?? [];
    if (!check) return block;
    try {
      const lines = body.split("\n");
      const asked = lines.filter((line) => line.startsWith("ask ")).map(readQuestion);
      const questions = asked.map(({ expected, variables, derivative }) => ({
        expected,
        variables,
        derivative,
      }));
      const recipe = { steps: lines.filter((line) => !line.startsWith("ask ")).map(readStep), questions };
      await tryOut(recipe);
      const form = `<div data-form="${
        forms.push(
          formOf(
            recipe,
            asked.map(({ label }) => label),
          ),
        ) - 1
      }"></div>`;
      return block
        .replace(check, form)
        .replace(/@\{(\w+)\}/g, standIn(await pose(connect, recipe, FIRST_SEED)));
    } catch (error) {
      throw new SiteError(`Exercise ${id}: ${messageOf(error)}`);
    }
  });

  const slotOf = (digits: string) => slots[Number(digits)] ?? { name: "", value: NaN };
  const fillIn = (html: string) => {
    const filled = html
      .replace(/<div data-form="(\d+)"><\/div>/g, (_, index: string) => forms[Number(index)] ?? "")
      .replace(
        />9876(\d{4})</g,
        (_, digits: string) => ` data-number="${slotOf(digits).name}">${pretty(slotOf(digits).value)}<`,
      )
      .replace(/<annotation[^>]*>[^<]*9876\d{4}[^<]*<\/annotation>/g, "");
    if (/9876\d{4}/.test(filled)) throw new SiteError("An exercise's @{number} must stand inside a formula.");
    return filled;
  };
  return { markdown, fillIn };
}
