// What the package needs to know of each widget: for Quarto, its files, and for TypeScript, its parameters.
import { experiments } from "../experiments/catalogue.ts";
import { type Experiment, attributesOf, readValues } from "../experiments/experiment.ts";
import { bodyOf } from "../experiments/snippets.ts";
import type { Manifest } from "../runtime/chunks.ts";

/** All that a student can reach through a preset or one choice. */
function dataOf(experiment: Experiment): string[] {
  const choices = Object.entries(experiment.parameters).flatMap(([name, parameter]) =>
    Object.keys(parameter.choices ?? {}).map((value) => ({ [name]: value })),
  );
  const reachable = Object.keys(experiment.presets).flatMap((preset) =>
    [{}, ...choices].map((choice) => ({ preset, ...choice })),
  );
  return experiment.dataFor
    ? reachable.flatMap((settings) => experiment.dataFor?.(readValues(experiment, settings)) ?? [])
    : [];
}

/** MNIST is too large to go inside a page, so it is a folder that is copied beside it. */
export function quartoCatalogue(manifest: Manifest, mnist: string[], version: string): string {
  const entryOf = (experiment: Experiment) => {
    const { name, module, title, summary, parameters } = experiment;
    const entries = [`widget/${name}`, `module/${module}`, ...(parameters.table ? ["module/plain"] : [])];
    const scripts = [
      ...entries.flatMap((entry) => manifest[entry] ?? []).map((file) => `chunks/${file}`),
      ...dataOf(experiment).map((data) => `data/${data}.js`),
    ];
    return {
      title,
      summary,
      attributes: [...attributesOf(experiment), "id"],
      body: bodyOf(experiment),
      scripts: [...new Set(scripts)],
      folders: experiment.readsMnist ? [{ script: "data-folder.js", files: mnist }] : [],
    };
  };
  return JSON.stringify({
    version,
    widgets: Object.fromEntries(experiments.map((each) => [each.name, entryOf(each)])),
  });
}

export function parameterTypes(): string {
  const entry = ({ name, parameters, presets }: Experiment) => {
    const lines = Object.entries(parameters).map(
      ([key, { about, accepts }]) => `    /** ${about} Takes ${accepts}. */\n    "${key}"?: Value;\n`,
    );
    return `  "${name}": {\n${lines.join("")}    preset?: ${Object.keys(presets)
      .map((key) => `"${key}"`)
      .join(" | ")};\n  };\n`;
  };
  return `\nexport interface Experiments {\n${experiments.map(entry).join("")}}\n`;
}
