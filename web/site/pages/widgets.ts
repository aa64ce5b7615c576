import { experiments } from "../../experiments/catalogue.ts";
import type { Experiment } from "../../experiments/experiment.ts";
import { each, escape } from "../markup.ts";
import { layout } from "./layout.ts";

const code = (text: string) => `<code>${escape(text)}</code>`;

export function widgetIndexPage(): string {
  const entry = ({ name, title, summary }: Experiment) =>
    `<dt><a href="${name}/index.html">${title}</a> ${code(name)}</dt><dd>${summary}</dd>`;
  const body = `<header class="title"><h1>Widgets</h1></header>
<p>Each page has the live widget and all of its settings. Set one up as you want it, and press “Copy embed code”.</p>
<dl class="reference-list">${each(experiments, entry)}</dl>`;
  return layout({
    title: "Widgets · Optlab",
    description: "Every Optlab widget and its settings.",
    root: "../",
    body,
  });
}

export function widgetPage({ name, title, summary, parameters, presets }: Experiment): string {
  const parameterList = each(
    Object.entries(parameters),
    ([key, { about, accepts, default: fallback }]) =>
      `<dt>${code(key)}</dt><dd>${escape(about)} <span class="fine">Takes ${accepts}. Default ${code(fallback)}.</span></dd>`,
  );
  const presetList = each(
    Object.entries(presets),
    ([key, { label, note }]) => `<dt>${code(key)}</dt><dd>${label}. ${note}</dd>`,
  );
  const body = `<header class="title"><p class="kicker">${code(`<opt-${name}>`)}</p><h1>${title}</h1><p class="lead">${summary}</p></header>
<figure><opt-${name} id="widget"></opt-${name}></figure>
<h2 id="parameters">Parameters</h2>
<p>The same names serve as attributes, in the <a href="../../embed/index.html?widget=${name}">iframe page's</a> address, in ${code("open()")} and on the command line.
The element also takes ${code("controls")}, a list of the controls to show, and ${code("theme")}: auto, light or dark.</p>
<dl class="reference-list">${parameterList}</dl>
<h2 id="presets">Presets</h2>
<p>${code("preset")} sets several parameters at once. Any that you give beside it take precedence.</p>
<dl class="reference-list">${presetList}</dl>`;
  return layout({ title: `${title} · Optlab`, description: summary, root: "../../", body });
}
