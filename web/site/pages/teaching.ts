import { pathOf } from "../course.ts";
import type { Chapter } from "../links.ts";
import { each } from "../markup.ts";
import { layout } from "./layout.ts";
import { exercisesOf } from "./practice.ts";

/** Each week's lessons, by number, and something to do in class. */
const WEEKS: [lessons: number[], activity: string][] = [
  [[0], "Each student finds the largest rate that converges on a function of their own."],
  [[1, 2], "Predict the kind of a critical point from its Hessian, and then look."],
  [[3], "Toss coins, and watch the likelihood sharpen as the class pools its counts."],
  [[4], "Model a diet or a bakery, and pivot by hand beside the tableau."],
  [[5, 6], "Price one more unit of each resource. Hunt for a chord that breaks convexity."],
  [[7], "Bring a table, and fit it by the lasso and by logistic regression."],
  [[8], "Find the multipliers by hand. Then the midterm."],
  [[9, 10], "Race to prune a tree, and design a grid whose best policy is a surprise."],
  [[11, 12], "Tune momentum on a narrow valley, and train a network."],
  [[13, 14], "Find a function on which each adaptive method wins."],
  [[15, 17], "Solve a problem of one's own on the workbench, and again in Python."],
  [[16, 18], "Rate some films, and see what the factors recommend."],
  [[19, 20], "Compare Langevin, MALA and SVGD on a potential that the class invents."],
  [[21], "Generate digits, and present the projects."],
];

export function teachingPage(chapters: Chapter[]): string {
  const link = (chapter: Chapter | undefined) =>
    chapter ? `<a href="../${pathOf(chapter)}">${chapter.number}.&nbsp;${chapter.title}</a>` : "";
  const weeks = each(
    WEEKS.entries(),
    ([k, [lessons, activity]]) =>
      `<tr><td>${k + 1}</td><td>${lessons.map((number) => link(chapters.find((chapter) => chapter.number === number))).join("<br>")}</td><td>${activity}</td></tr>`,
  );
  const choices = each(
    chapters,
    (chapter) =>
      `<details><summary>${chapter.number}. ${chapter.title}</summary>${each(exercisesOf(chapter), ({ key, heading }) => `<label><input type="checkbox" name="exercise" value="${key}"> ${heading}</label>`)}</details>`,
  );
  const address = (page: string, label: string) =>
    `<p><label>${label} <input type="text" id="link-${page}" readonly></label> <a id="open-${page}" href="${page}/index.html" target="_blank">Open ${page === "sheet" ? "the sheet" : "the marking page"}</a></p>`;
  const body = `<header class="title"><h1>Teaching a term</h1><p class="lead">A schedule, practice sheets that mark themselves, and <a href="../widgets/index.html">figures for your own notes</a>.</p></header>
<h2 id="schedule">Fourteen weeks</h2>
<p>Each week has about three hours of class. For ten weeks, leave out weeks 8 and 12 to 14.</p>
<div class="table" tabindex="0"><table><thead><tr><th>Week</th><th>Lessons</th><th>In class</th></tr></thead><tbody>${weeks}</tbody></table></div>
<h2 id="sheets">Practice sheets</h2>
<p>Pick exercises, and share the link. Each student types an identifier, which seeds their numbers, and saves their answers as a file to hand in. Your own link marks those files.</p>
<div class="care"><p><b>A static page cannot keep solutions secret.</b> The lessons show how each exercise is solved, the sheet checks answers as they are typed, and anyone can type any identifier. Use sheets for practice, and not for examinations.</p></div>
<form id="sheet-maker" class="builder">
<p><label>Title <input type="text" id="sheet-title" value="Sheet 1" maxlength="100"></label></p>
${choices}
<div id="sheet-links" hidden>${address("sheet", "For students")}${address("marking", "For you")}</div>
</form>
<script src="teaching.js" defer></script>`;
  return layout({
    title: "Teaching a term · Optlab",
    description: "A schedule and practice sheets.",
    root: "../",
    body,
  });
}
