// A student's practice sheet.
import { save } from "../../ui/files.ts";
import {
  type Answers,
  find,
  layOut,
  plainIdentifier,
  readAnswers,
  reporting,
  seedOf,
  sheetIn,
} from "./practice.ts";

reporting(() => {
  const sheet = sheetIn(location.hash);
  const [work, identifier] = [find("div", "work"), find("input", "student")];
  const forms = layOut(sheet, find("div", "exercises"));
  let [student, isSaved] = ["", true];
  if (sheet.title) document.title = find("h1", "sheet-title").textContent = sheet.title;
  find("form", "who").hidden = false;

  async function begin(): Promise<void> {
    if (!plainIdentifier(identifier.value)) throw new Error("Type your identifier first.");
    student = identifier.value.trim();
    for (const { id, host } of forms) await (await host.exercise()).show(seedOf(student, sheet.title, id));
    find("span", "whose").textContent = student;
    work.hidden = false;
  }

  async function store(): Promise<void> {
    const answers: Answers = { optlabAnswers: 1, title: sheet.title, student, exercises: [] };
    for (const { id, host } of forms) {
      const numbers = await (await host.exercise()).givens(seedOf(student, sheet.title, id));
      answers.exercises.push({
        id,
        numbers,
        answers: [...host.querySelectorAll("input")].map(({ value }) => value),
      });
    }
    save(
      new Blob([JSON.stringify(answers, null, 1)], { type: "application/json" }),
      `${sheet.title} ${student}.json`.trim(),
    );
    isSaved = true;
  }

  async function resume(file: File): Promise<void> {
    const saved = await readAnswers(file, sheet);
    identifier.value = saved.student;
    await begin();
    for (const { id, host } of forms)
      host
        .querySelectorAll("input")
        .forEach(
          (input, k) => (input.value = saved.exercises.find((entry) => entry.id === id)?.answers[k] ?? ""),
        );
  }

  find("form", "who").onsubmit = (event) => {
    event.preventDefault();
    reporting(begin);
  };
  const chooser = find("input", "resume");
  chooser.onchange = () => reporting(() => chooser.files?.[0] && resume(chooser.files[0]));
  find("button", "save").onclick = () => reporting(store);
  work.oninput = () => (isSaved = false);
  addEventListener("beforeunload", (event) => {
    if (!isSaved) event.preventDefault();
  });
});
addEventListener("hashchange", () => location.hash.includes("sheet=") && location.reload());
