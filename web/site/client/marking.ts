// Marks the files that students hand in. Their numbers are drawn again from each identifier.
import { csvOf, save } from "../../ui/files.ts";
import { find, layOut, plainIdentifier, readAnswers, reporting, seedOf, sheetIn } from "./practice.ts";

reporting(() => {
  const sheet = sheetIn(location.hash);
  const forms = layOut(sheet, find("div", "exercises"));
  const counts = forms.map(({ host }) => host.querySelectorAll("input").length);
  const sum = (list: number[]) => list.reduce((a, b) => a + b, 0);
  const columns = [
    "student",
    `total of ${sum(counts)}`,
    ...sheet.exercises.map((id, k) => `${id} of ${counts[k] ?? 0}`),
    "file",
    "note",
  ];
  const rows: (string | number)[][] = [];
  const seen = new Set<string>();
  const [table, chooser] = [find("table", "marks"), find("input", "files")];
  find("h1", "sheet-title").textContent = `Marking: ${sheet.title}`;
  table
    .createTHead()
    .insertRow()
    .append(
      ...columns.map((textContent) =>
        Object.assign(document.createElement("th"), { scope: "col", textContent }),
      ),
    );
  const body = table.createTBody();
  find("div", "work").hidden = false;

  async function rowFor(file: File): Promise<(string | number)[]> {
    const { student, exercises } = await readAnswers(file, sheet);
    const notes = seen.has(plainIdentifier(student)) ? ["This identifier has handed in before."] : [];
    seen.add(plainIdentifier(student));
    const scores: number[] = [];
    for (const { id, host } of forms) {
      const [exercise, seed] = [await host.exercise(), seedOf(student, sheet.title, id)];
      const entry = exercises.find((each) => each.id === id);
      if (entry && JSON.stringify(entry.numbers) !== JSON.stringify(await exercise.givens(seed)))
        notes.push(`The numbers in ${id} are not this identifier's: mark it by hand.`);
      scores.push((await exercise.marks(seed, entry?.answers ?? [])).filter(({ isRight }) => isRight).length);
    }
    return [student, sum(scores), ...scores, file.name, notes.join(" ")];
  }

  async function markAll(files: File[]): Promise<void> {
    for (const file of files) {
      const row = await rowFor(file).catch((error: unknown) => [
        "",
        "",
        ...counts.map(() => ""),
        file.name,
        (error as Error).message,
      ]);
      rows.push(row);
      body
        .insertRow()
        .append(...row.map((textContent) => Object.assign(document.createElement("td"), { textContent })));
    }
    chooser.value = "";
  }

  chooser.onchange = () => reporting(() => markAll([...(chooser.files ?? [])]));
  find("button", "save").onclick = () =>
    save(new Blob([csvOf({ columns, rows })], { type: "text/csv" }), "marks.csv");
});
addEventListener("hashchange", () => location.hash.includes("sheet=") && location.reload());
