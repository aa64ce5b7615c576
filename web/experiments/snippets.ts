// A widget with its settings, written for each kind of page.
import type { Experiment, Settings } from "./experiment.ts";

export const escape = (text: string) =>
  text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The parameter that the body of a Quarto block fills. */
export function bodyOf({ parameters }: Experiment): string | undefined {
  const names = Object.keys(parameters);
  return (
    names.find((name) => parameters[name]?.opensFiles) ??
    names.find((name) => ["lines", "formula"].includes(parameters[name]?.control ?? ""))
  );
}

export function htmlSnippet(name: string, attributes: Settings, scriptAddress: string): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escape(value)}"`);
  return `<script src="${escape(scriptAddress || "optlab.js")}"></script>\n<opt-${name}${written.join("")}></opt-${name}>`;
}

export function quartoSnippet(experiment: Experiment, attributes: Settings): string {
  const entries = Object.entries(attributes);
  if (entries.every(([, value]) => /^[\w .,;+\-^/()|]{1,60}$/.test(value)))
    return `{{< optlab ${[experiment.name, ...entries.map(([key, value]) => `${key}="${value}"`)].join(" ")} >}}`;
  const isBody = ([key, value]: [string, string]) =>
    key === bodyOf(experiment) && value.trim() !== "" && !/^\s*(#\||```)|\{\{<|\t/m.test(value);
  const options = entries
    .filter((entry) => !isBody(entry))
    .map(([key, value]) => `#| ${key}: ${JSON.stringify(value).replaceAll("{", "\\u007b")}`);
  return [
    `\`\`\`{.optlab widget="${experiment.name}"}`,
    ...options,
    ...entries.filter(isBody).map(([, value]) => value),
    "```",
  ].join("\n");
}

/** WebGPU needs the frame to keep its origin. */
export function iframeSnippet(
  { name, title }: Experiment,
  attributes: Settings,
  site: string,
  height: number,
): string {
  const fields = Object.entries({ widget: name, ...attributes }).map(
    ([key, value]) => `${key}=${encodeURIComponent(value)}`,
  );
  const address = escape(`${site}embed/index.html?${fields.join("&")}`).replaceAll("&#38;", "&amp;");
  return `<iframe src="${address}" title="${escape(title)}" width="100%" height="${height}" style="border: 0" allow="clipboard-write" sandbox="allow-scripts allow-same-origin allow-downloads"></iframe>`;
}
