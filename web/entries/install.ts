// The commands that copy Optlab into an instructor's folder.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { InputError } from "../runtime/input-error.ts";

const isOccupied = (folder: string) =>
  existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith("."));

/** An earlier export is brought up to date. Any other files would be at risk, so their folder is refused. */
export function exportSite(dist: string, folder: string): string {
  const marker = join(folder, ".optlab-site");
  if (isOccupied(folder) && !existsSync(marker))
    throw new InputError("export", `${folder} has other files in it. Name a new or empty folder.`);
  rmSync(join(folder, "chunks"), { recursive: true, force: true });
  cpSync(join(dist, "site"), folder, { recursive: true });
  cpSync(join(dist, "pages.yml"), join(folder, ".github/workflows/pages.yml"), { force: false });
  for (const file of [marker, join(folder, ".nojekyll")]) writeFileSync(file, "");
  return `The course is in ${folder}. Open its index.html, or put the folder on any static host.`;
}

export function installQuarto(dist: string, project: string): string {
  const folder = join(project, "_extensions/optlab");
  if (isOccupied(folder) && !existsSync(join(folder, "widgets.json")))
    throw new InputError("quarto", `${folder} holds something else. Move it away first.`);
  rmSync(join(folder, "chunks"), { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  cpSync(join(dist, "quarto"), folder, { recursive: true });
  for (const part of ["optlab.js", "chunks", "data"])
    cpSync(join(dist, "site", part), join(folder, part), { recursive: true });

  const done = `The extension is in ${folder}. Write {{< optlab descent >}} in a page.`;
  const settings = ["_quarto.yml", "_quarto.yaml"].map((name) => join(project, name)).find(existsSync);
  const text = settings ? readFileSync(settings, "utf8") : "";
  const [filters = ""] = /^filters:.*(\r?\n([\s-].*)?$)*/m.exec(text.replace(/#.*/g, "")) ?? [];
  if (/\boptlab(?![\w-])/.test(filters)) return done;
  if (!settings || /^["']?filters["']?\s*:|^(\{|\.\.\.)|.\r?\n---/m.test(text))
    return `${done}\nFor fenced blocks, add optlab to the filters in ${settings ?? "the page's header"}, as in “filters: [optlab]”.`;
  appendFileSync(settings, "\nfilters:\n  - optlab\n");
  return `${done}\nIts filter, for fenced blocks, has been added to ${settings}.`;
}
