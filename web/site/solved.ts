// What the build asks of the solvers: it checks the numbers that a lesson quotes, and tries every widget.
import { open } from "../entries/index.ts";
import { experimentNamed } from "../experiments/catalogue.ts";
import { valueAt } from "../experiments/exercise/problem.ts";
import { type Result, type Settings, checkControls } from "../experiments/experiment.ts";
import { messageOf } from "../runtime/input-error.ts";
import { SiteError, escape, readAttributes, replaceEach } from "./markup.ts";

const results = new Map<string, Result>();

async function solve(name: string, settings: Settings, steps = Infinity): Promise<Result> {
  const key = JSON.stringify([name, settings, steps]);
  let result = results.get(key);
  if (result) return result;
  try {
    const run = await open(name, settings);
    result = await (steps === Infinity ? run.finish() : run.step(steps));
    run.close();
  } catch (error) {
    throw new SiteError(`${name} ${JSON.stringify(settings)}: ${messageOf(error)}`);
  }
  results.set(key, result);
  return result;
}

/** Whether `value` rounds to the number as it is written. */
function roundsTo(value: unknown, written: string): boolean {
  const [, decimals = "", exponent = "0"] = /^-?[\d,]+(?:\.(\d+))?(?:e(-?\d+))?$/.exec(written) ?? [];
  const unit = 10 ** (Number(exponent) - decimals.length);
  return (
    typeof value === "number" && Math.abs(value - Number(written.replaceAll(",", ""))) <= 0.500001 * unit
  );
}

/**
 * `@[0.852214 = least-squares degree=3 | solution.1]` becomes the number, as TeX, if the solver agrees to its last
 * digit. `@[diverged = descent rate=3 | status]` checks a word.
 */
export function checkQuotedNumbers(markdown: string): Promise<string> {
  return replaceEach(
    markdown,
    /@\[([^=\]]+?) = ([\w-]+)([^\]]*?)\| ([\w.]+)\]/g,
    async (written, name, settings, path) => {
      const result = await solve(name, readAttributes(settings));
      const value = valueAt(result, path);
      if (value === written) return written;
      if (!roundsTo(value, written))
        throw new SiteError(
          `The text says ${written}, but ${name}${settings}gives ${path} = ${String(value)}.`,
        );
      return written.replaceAll(",", "{,}").replace(/e(-?\d+)$/, String.raw`\times10^{$1}`);
    },
  );
}

/** Checks each widget's attributes by opening it, and gives it something to say where there is no JavaScript. */
export function checkWidgets(html: string): Promise<string> {
  return replaceEach(html, /<opt-([\w-]+)((?:[^>"]|"[^"]*")*)>/g, async (name, attributes) => {
    const { id, controls = "", ...settings } = readAttributes(attributes);
    if (!id) throw new SiteError(`<opt-${name}> needs an id, which links to it use.`);
    await solve(name, settings, 0);
    const experiment = experimentNamed(name);
    try {
      checkControls(experiment, controls);
    } catch (error) {
      throw new SiteError(`<opt-${name}>: ${messageOf(error)}`);
    }
    return `<opt-${name}${attributes}><noscript><p>This figure is interactive, and needs JavaScript. ${escape(experiment.summary)}</p></noscript>`;
  });
}
