// Code that a lesson shows is never written in the lesson: it comes from the source, or from a file that is run.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SiteError, readAttributes } from "./markup.ts";

const PYTHON = /^@python (\S+) = ([\w-]+)(.*?)\| ([\w.]+)$/gm;

function read(path: string): string {
  if (!existsSync(path)) throw new SiteError(`There is no file ${path}.`);
  return readFileSync(path, "utf8");
}

/** The definition of a function, with the comment above it. `Type::name` is also found inside `Type`'s body. */
function definitionOf(source: string, qualified: string): string {
  const lines = source.split("\n");
  const [name = "", owner] = qualified.split("::").reverse();
  const from = Math.max(
    0,
    lines.findIndex((line) => new RegExp(`^(class|struct) ${owner ?? "$"}\\b`).test(line)),
  );
  const opens = new RegExp(`^(\\s*[A-Za-z][^(]*\\b${name}\\(.*\\{|[[A-Za-z][^(]*\\b${name}\\(.*,)$`);
  const start = lines.findIndex((line, i) => i >= from && opens.test(line));
  if (start < 0) throw new SiteError(`There is no function ${qualified}.`);
  const indent = /^ */.exec(lines[start] ?? "")?.[0] ?? "";
  const end = lines.indexOf(`${indent}}`, start);
  const first = lines.slice(0, start).findLastIndex((line) => !/^\s*(\/\/|template)/.test(line)) + 1;
  return lines
    .slice(first, end + 1)
    .map((line) => line.slice(indent.length))
    .join("\n");
}

/** Each Python listing of a lesson, and the solver's result that its last line must print. */
export function listingsIn(markdown: string) {
  return [...markdown.matchAll(PYTHON)].map(([, file = "", experiment = "", settings = "", path = ""]) => ({
    file,
    experiment,
    settings: readAttributes(settings),
    path,
  }));
}

/** Expands `@source FILE FUNCTION` and `@python FILE = EXPERIMENT SETTINGS | PATH`. */
export function includeListings(markdown: string, lessons: string): string {
  return markdown
    .replace(/^@source (\S+) (\S+)$/gm, (_, file: string, name: string) => {
      const code = definitionOf(read(join(lessons, "../wasm", file)), name);
      return `<p class="source">From <code>wasm/${file}</code></p>\n\n\`\`\`cpp\n${code}\n\`\`\``;
    })
    .replace(
      PYTHON,
      (_, file: string) => `::: listing\n\`\`\`python\n${read(join(lessons, "python", file))}\`\`\`\n:::`,
    );
}
