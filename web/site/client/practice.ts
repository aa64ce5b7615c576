// What the pages for practice sheets share.
//   A sheet's link:  #sheet=1&title=TEXT&exercises=LESSON.ID,…
//   A student's file: JSON, as in `Answers`. In both, the first field is the format's version.
import type { ExerciseHost } from "../../ui/exercise-element.ts";

export interface PracticeSheet {
  title: string;
  exercises: string[];
}

export interface Answers {
  optlabAnswers: 1;
  title: string;
  student: string;
  /** The numbers are kept so that a change in an exercise is noticed. They are not trusted. */
  exercises: { id: string; numbers: Record<string, number>; answers: string[] }[];
}

declare global {
  /** Each checked exercise's markup, without its solution. */
  var optlabExercises: Record<string, string>;
}

export const find = <K extends keyof HTMLElementTagNameMap>(tag: K, id: string) =>
  document.querySelector(`${tag}#${id}`) as HTMLElementTagNameMap[K];

export const hashOf = ({ title, exercises }: PracticeSheet) =>
  `#${new URLSearchParams({ sheet: "1", title, exercises: exercises.join() }).toString().replaceAll("%2C", ",")}`;

export function sheetIn(hash: string): PracticeSheet {
  const { sheet, title = "", exercises = "" } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (sheet === undefined || !exercises)
    throw new Error("This address names no sheet. Use the whole link that was made for it.");
  if (sheet !== "1") throw new Error("This sheet was made by a newer Optlab than this site has.");
  const ids = [...new Set(exercises.split(","))];
  const stray = ids.find((id) => !Object.hasOwn(optlabExercises, id));
  if (stray !== undefined)
    throw new Error(`There is no exercise “${stray.slice(0, 60)}”. The link may have been cut short.`);
  return { title, exercises: ids };
}

export const plainIdentifier = (student: string) =>
  student.normalize("NFKC").toLowerCase().replace(/\s+/g, "");

/** FNV-1a. It is part of the formats, so it must never change. */
export function seedOf(student: string, title: string, id: string): number {
  const bytes = new TextEncoder().encode([plainIdentifier(student), title, id].join("\n"));
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261);
}

/** Puts the sheet's exercises into `parent`, and gives their forms. */
export function layOut(
  { exercises }: PracticeSheet,
  parent: HTMLElement,
): { id: string; host: ExerciseHost }[] {
  parent.innerHTML = exercises.map((id) => optlabExercises[id]).join("");
  return [...parent.querySelectorAll<ExerciseHost>("optlab-exercise")].map((host, k) => ({
    id: exercises[k] ?? "",
    host,
  }));
}

export async function readAnswers(file: File, sheet: PracticeSheet): Promise<Answers> {
  const damaged = new Error("This is not a file of saved answers, or it is damaged.");
  let read: Partial<Omit<Answers, "optlabAnswers">> & { optlabAnswers?: unknown };
  try {
    read = { ...(JSON.parse(await file.slice(0, 1e6).text()) as object) };
  } catch {
    throw damaged;
  }
  if (typeof read.optlabAnswers === "number" && read.optlabAnswers > 1)
    throw new Error("It was saved by a newer Optlab than this site has.");
  const isEntry = (entry: Partial<Answers["exercises"][number]> | null) =>
    Array.isArray(entry?.answers) && entry.answers.every((answer) => typeof answer === "string");
  if (
    read.optlabAnswers !== 1 ||
    typeof read.student !== "string" ||
    typeof read.title !== "string" ||
    !Array.isArray(read.exercises) ||
    !read.exercises.every(isEntry)
  )
    throw damaged;
  if (read.title !== sheet.title || read.exercises.some(({ id }) => !sheet.exercises.includes(id)))
    throw new Error(`It is for another sheet, “${read.title.slice(0, 60)}”.`);
  return read as Answers;
}

/** Shows what goes wrong in the page's notice. */
export function reporting(work: () => unknown): void {
  const notice = find("p", "notice");
  notice.textContent = "";
  Promise.resolve()
    .then(work)
    .catch((error: unknown) => (notice.textContent = (error as Error).message));
}
