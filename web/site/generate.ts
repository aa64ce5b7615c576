import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { experiments } from "../experiments/catalogue.ts";
import type { Manifest } from "../runtime/chunks.ts";
import { course, pathOf } from "./course.ts";
import { poseExercises } from "./exercises.ts";
import { includeListings } from "./listings.ts";
import { type Chapter, checkLinks, resolveReferences } from "./links.ts";
import { renderMarkdown } from "./markdown.ts";
import { SiteError } from "./markup.ts";
import { embedPage } from "./pages/embed.ts";
import { homePage } from "./pages/home.ts";
import { lessonPage } from "./pages/lesson.ts";
import { searchPage } from "./pages/search.ts";
import { searchIndex } from "./search-index.ts";
import { teachingPage } from "./pages/teaching.ts";
import { exercisesScript, markingPage, sheetPage } from "./pages/practice.ts";
import { widgetIndexPage, widgetPage } from "./pages/widgets.ts";
import { checkQuotedNumbers, checkWidgets } from "./solved.ts";

export { SiteError, experiments };
export { parameterTypes, quartoCatalogue } from "./package-files.ts";
export { listingsIn } from "./listings.ts";

async function naming<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof SiteError ? new SiteError(`${file}: ${error.message}`) : error;
  }
}

async function readChapters(folder: string): Promise<Chapter[]> {
  const chapters: Chapter[] = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".md"))) {
    const lesson = course.find(({ slug }) => `${slug}.md` === file);
    if (!lesson) throw new SiteError(`${file} is not in the course outline.`);
    const source = readFileSync(join(folder, file), "utf8");
    const rendered = await naming(file, async () => {
      const { markdown, fillIn } = await poseExercises(
        await checkQuotedNumbers(includeListings(source, folder)),
      );
      const { html, ...rest } = renderMarkdown(markdown, lesson.number);
      return { ...rest, html: fillIn(html) };
    });
    chapters.push({ ...lesson, ...rendered });
  }
  return chapters.sort((a, b) => a.number - b.number);
}

/** Writes every page into `output`, which already has the scripts and styles. Throws a SiteError at the first fault. */
export async function generateSite(lessons: string, output: string, manifest: Manifest): Promise<void> {
  const written = await readChapters(lessons);
  const chapters = written.map((chapter) => ({ ...chapter, html: resolveReferences(chapter, written) }));
  const pages = new Map([
    ["index.html", homePage(chapters)],
    ["embed/index.html", embedPage(manifest)],
    ["search/index.html", searchPage()],
    ["teaching/index.html", teachingPage(chapters)],
    ["teaching/sheet/index.html", sheetPage()],
    ["teaching/marking/index.html", markingPage()],
    ["widgets/index.html", widgetIndexPage(chapters)],
  ]);
  for (const experiment of experiments)
    pages.set(`widgets/${experiment.name}/index.html`, widgetPage(experiment));
  chapters.forEach((chapter, i) => {
    pages.set(pathOf(chapter), lessonPage(chapter, chapters[i - 1], chapters[i + 1]));
  });

  writeFileSync(join(output, "search/passages.js"), searchIndex(chapters));
  writeFileSync(join(output, "teaching/exercises.js"), exercisesScript(chapters));
  checkLinks(pages, output);
  for (const [path, html] of pages) {
    mkdirSync(dirname(join(output, path)), { recursive: true });
    writeFileSync(join(output, path), await naming(path, () => checkWidgets(html)));
  }
}
