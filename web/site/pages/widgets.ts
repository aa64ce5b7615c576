import { experiments } from "../../experiments/catalogue.ts";
import type { Experiment } from "../../experiments/experiment.ts";
import type { Chapter } from "../links.ts";
import { each, escape } from "../markup.ts";
import { layout } from "./layout.ts";

const code = (text: string) => `<code>${escape(text)}</code>`;

/** Each widget is listed under the part of the course that first uses it. */
export function widgetIndexPage(chapters: Chapter[]): string {
  const partOf = ({ name }: Experiment) =>
    chapters.find(({ html }) => new RegExp(`<opt-${name}[ >]`).test(html))?.part ?? "Others";
  const card = ({ name, title, summary }: Experiment) =>
    `<li><a href="${name}/index.html">${title}</a>${code(name)}${summary}</li>`;
  const section = (part: string) =>
    `<h2>${part}</h2><ul class="gallery">${each(
      experiments.filter((one) => partOf(one) === part),
      card,
    )}</ul>`;
  const body = `<header class="title"><h1>Widgets</h1></header>
<p>Pick one, set it up as you want it, choose the controls that students see, and copy the code for a web page, Quarto or an iframe.</p>
${each(new Set(experiments.map(partOf)), section)}`;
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
      `<dt>${code(key)}</dt><dd>${escape(about)} <span class="fine">Takes ${escape(accepts)}. Default ${code(fallback)}.</span></dd>`,
  );
  const presetList = each(
    Object.entries(presets),
    ([key, { label, note }]) => `<dt>${code(key)}</dt><dd>${label}. ${note}</dd>`,
  );
  const boxes = each(
    ["preset", ...Object.keys(parameters)],
    (key) => `<label><input type="checkbox" name="control" value="${key}" checked> ${key}</label>`,
  );
  const kinds = each(
    Object.entries({ html: "HTML", quarto: "Quarto", iframe: "Iframe, where scripts are stripped" }),
    ([value, label]) =>
      `<label><input type="radio" name="kind" value="${value}"${value === "html" ? " checked" : ""}> ${label}</label>`,
  );
  const body = `<header class="title"><p class="kicker">${code(`<opt-${name}>`)}</p><h1>${title}</h1><p class="lead">${summary}</p></header>
<figure><opt-${name} id="widget"></opt-${name}></figure>
<h2 id="embed">Put it in your course</h2>
<form class="builder" autocomplete="off">
<fieldset><legend>The controls that students see</legend>${boxes}<div><button value="all">All</button> <button value="none">None</button></div></fieldset>
<fieldset><legend>The form</legend>${kinds}</fieldset>
<textarea readonly rows="5" aria-label="The code, for the figure as it is now"></textarea>
<p><button value="copy">Copy the code</button> <output></output></p>
</form>
<script src="../gallery.js" defer></script>
<h2 id="parameters">Parameters</h2>
<p>The same names serve as attributes, in the <a href="../../embed/index.html?widget=${name}">iframe page's</a> address, in ${code("open()")} and on the command line.
The element also takes ${code("controls")}, a list of the controls to show, and ${code("theme")}: auto, light or dark.</p>
<dl class="reference-list">${parameterList}</dl>
<h2 id="presets">Presets</h2>
<p>${code("preset")} sets several parameters at once. Any that you give beside it take precedence.</p>
<dl class="reference-list">${presetList}</dl>`;
  return layout({ title: `${title} · Optlab`, description: summary, root: "../../", body });
}
