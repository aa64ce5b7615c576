import { type Lesson, pathOf } from "../course.ts";
import type { Chapter } from "../links.ts";
import { each } from "../markup.ts";
import { layout } from "./layout.ts";

export function lessonPage(chapter: Chapter, previous?: Lesson, next?: Lesson): string {
  const root = "../../";
  const neighbour = (lesson: Lesson | undefined, rel: string, word: string) =>
    lesson
      ? `<a rel="${rel}" href="${root}${pathOf(lesson)}"><small>${word}: lesson ${lesson.number}</small>${lesson.title}</a>`
      : "";
  const body = `
<header class="title">
<p class="kicker">Lesson ${chapter.number} · ${chapter.part}</p>
<h1>${chapter.title}</h1>
<button type="button" class="print">Print this lesson</button>
</header>
<nav class="contents" aria-label="This lesson"><ol>${each(chapter.sections, ({ id, title }) => `<li><a href="#${id}">${title}</a></li>`)}</ol></nav>
${chapter.html}
<nav class="neighbours" aria-label="Lessons">${neighbour(previous, "prev", "Previous")}<a href="${root}index.html#course"><small>Contents</small>All lessons</a>${neighbour(next, "next", "Next")}</nav>`;
  return layout({
    title: `${chapter.number}. ${chapter.title} · Optlab`,
    description: chapter.blurb,
    root,
    body,
  });
}
