// The pages of a practice sheet, and the exercises that they draw on.
import type { Chapter } from "../links.ts";
import { layout } from "./layout.ts";

/** The checked exercises, as a sheet shows them: with their hints, and without solutions. */
export function exercisesOf({ html, slug }: Chapter) {
  return html
    .split(/(?=<div class="exercise" )/)
    .slice(1)
    .flatMap((block) => {
      const [whole, id = "", heading = ""] =
        /^<div class="exercise" id="(.*?)"><p class="heading">(.*?)<\/p>[^]*?<\/optlab-exercise>(\s*<details class="hint">[^]*?<\/details>)*/.exec(
          block,
        ) ?? [];
      if (!whole) return [];
      const markup = `${whole}</div>`
        .replace(` id="${id}"`, "")
        .replace(/<button value="renew">.*?<\/button>/, "")
        .replaceAll('href="#', `href="../../lessons/${slug}/index.html#`)
        .replaceAll("<a ", '<a target="_blank" ');
      return [{ key: `${slug}.${id}`, heading, markup }];
    });
}

export function exercisesScript(chapters: Chapter[]): string {
  const entries = chapters.flatMap(exercisesOf).map(({ key, markup }) => [key, markup]);
  return `globalThis.optlabExercises = ${JSON.stringify(Object.fromEntries(entries))};\n`;
}

function practicePage(name: string, title: string, content: string): string {
  const body = `<header class="title"><h1 id="sheet-title">${title}</h1></header>
<noscript><p>This page needs JavaScript.</p></noscript>
<p id="notice" role="alert"></p>
${content}
<script src="../exercises.js" defer></script>
<script src="${name}.js" defer></script>`;
  return layout({ title: `${title} · Optlab`, description: title, root: "../../", body });
}

export const sheetPage = () =>
  practicePage(
    "sheet",
    "Practice sheet",
    `<form id="who" class="builder" hidden>
<p><label>Your identifier, such as your student number <input type="text" id="student" maxlength="100" autocomplete="off"></label> <button>Show my numbers</button></p>
<p><label>Or go on from saved answers <input type="file" id="resume" accept=".json"></label></p>
</form>
<div id="work" hidden>
<p>These numbers are for <span id="whose"></span>. Your answers are kept only when you save them.</p>
<div id="exercises"></div>
<p class="builder"><button id="save">Save my answers to hand in</button></p>
</div>`,
  );

export const markingPage = () =>
  practicePage(
    "marking",
    "Marking",
    `<div id="work" class="builder" hidden>
<p><label>The files that were handed in <input type="file" id="files" accept=".json" multiple></label></p>
<p>Each right answer is one point. The files are marked on this device.</p>
<div class="table" tabindex="0"><table id="marks"></table></div>
<p><button id="save">Save the marks as CSV</button></p>
</div>
<div id="exercises" hidden></div>`,
  );
