import { gzipSync } from "node:zlib";
import { experiments } from "../experiments/catalogue.ts";
import { pathOf } from "./course.ts";
import type { Chapter } from "./links.ts";

export interface Passage {
  id: number;
  title: string;
  place: string;
  address: string;
  text: string;
}

/** Typeset mathematics has a second copy for the eye, in nested spans. */
function withoutTypesetCopies(html: string): string {
  let depth = 0;
  return html.replace(/<span[^>]*>|<\/span>|<[^>]*>|[^<]+/g, (piece) => {
    if (depth === 0 && !piece.includes('class="katex-html"')) return piece;
    depth += Number(piece.startsWith("<span")) - Number(piece === "</span>");
    return "";
  });
}

/** A formula that is more than a row of symbols would say something else as text: √κ would become κ. */
const flatOrElided = (math: string) =>
  /<m(sqrt|root|frac|su[bp]|over|under|table)/.test(math) ? "[formula]" : math;

/** Listings and forms are left out. */
function plainText(html: string): string {
  return withoutTypesetCopies(html)
    .replace(/<math\b[^]*?<\/math>/g, flatOrElided)
    .replace(/<(annotation|pre|form)\b[^]*?<\/\1>/g, "")
    .replace(/<\/(p|li|td|th|div|summary|h3)>/g, " ")
    .replace(/<[^>]*>/g, "")
    .replace(
      /&(lt|gt|amp|quot|nbsp);/g,
      (_, name: string) => ({ lt: "<", gt: ">", amp: "&", quot: '"' })[name] ?? " ",
    )
    .replace(/\s+/g, " ")
    .trim();
}

/** A script that holds every section of every lesson, and each widget's summary. */
export function searchIndex(chapters: Chapter[]): string {
  const sections = chapters.flatMap((chapter) =>
    chapter.html.split(/(?=<h2 )/).map((html) => {
      const [heading = "", id, title = chapter.title] = /^<h2 id="(.*?)">(.*?)<\/h2>/.exec(html) ?? [];
      const address = pathOf(chapter) + (id ? `#${id}` : "");
      return {
        title: plainText(title),
        place: `Lesson ${chapter.number}: ${chapter.title}`,
        address,
        text: plainText(html.slice(heading.length)),
      };
    }),
  );
  const widgets = experiments.map(({ name, title, summary }) => ({
    title,
    place: `Widget ${name}`,
    address: `widgets/${name}/index.html`,
    text: summary,
  }));
  const passages: Passage[] = [...sections, ...widgets].map((passage, id) => ({ ...passage, id }));
  return `var optlabPassages = "${gzipSync(JSON.stringify(passages)).toString("base64")}";\n`;
}
