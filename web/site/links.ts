import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Lesson, pathOf } from "./course.ts";
import type { Rendered } from "./markdown.ts";
import { SiteError } from "./markup.ts";

export type Chapter = Lesson & Rendered;

/** `[#id]` refers within the lesson, `[slug#id]` to another, and `[slug#]` to a lesson itself. */
export function resolveReferences(chapter: Chapter, chapters: Chapter[]): string {
  return chapter.html.replace(/\[([a-z-]*)#([a-z\d-]*)\]/g, (reference, slug: string, id: string) => {
    const target = slug ? chapters.find((other) => other.slug === slug) : chapter;
    const label = target && (id ? target.labels.get(id) : `Lesson ${target.number}`);
    if (!target || !label) throw new SiteError(`${chapter.slug}: ${reference} refers to nothing.`);
    return `<a class="reference" href="${target === chapter ? "" : `../../${pathOf(target)}`}${id && `#${id}`}">${label}</a>`;
  });
}

/** Every relative link and source must lead to a page or file of the site, and to an id that is there once. */
export function checkLinks(pages: Map<string, string>, folder: string): void {
  for (const [path, html] of pages) {
    const ids = [...html.matchAll(/<[^>]* id="([^"]*)"/g)].map(([, id]) => id);
    const repeated = ids.find((id, i) => ids.indexOf(id) !== i);
    if (repeated) throw new SiteError(`${path}: the id ${repeated} is used twice.`);

    for (const [, address = ""] of html.matchAll(/<[^>]* (?:href|src)="(?![a-z]+:)([^"]*)"/g)) {
      const [, file = "", id] = /^([^?#]*)[^#]*(?:#(.*))?$/.exec(address) ?? [];
      const target = file ? posix.join(posix.dirname(path), file) : path;
      const page = pages.get(target);
      const works =
        page === undefined ? existsSync(join(folder, target)) : !id || page.includes(` id="${id}"`);
      if (!works) throw new SiteError(`${path}: the link ${address} is broken.`);
    }
  }
}
