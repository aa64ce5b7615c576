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

  const mayDiscard = () => isSaved || confirm("Your answers have not been saved. Discard them?");
  const inputsOf = (host: Element) => [...host.querySelectorAll("input")];

  /** Other numbers call for other answers. */
  async function identify(): Promise<void> {
    const next = plainIdentifier(identifier.value);
    if (!next) throw new Error("Type your identifier first.");
    if (next !== plainIdentifier(student)) {
      if (!mayDiscard()) return;
      for (const input of inputsOf(work)) input.value = "";
      isSaved = true;
    }
    await begin();
  }

  async function begin(): Promise<void> {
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
        answers: inputsOf(host).map(({ value }) => value),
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
    if (!mayDiscard()) return;
    identifier.value = saved.student;
    isSaved = true;
    await begin();
    for (const { id, host } of forms)
      inputsOf(host).forEach(
        (input, k) => (input.value = saved.exercises.find((entry) => entry.id === id)?.answers[k] ?? ""),
      );
  }

  find("form", "who").onsubmit = (event) => {
    event.preventDefault();
    reporting(identify);
  };
  const chooser = find("input", "resume");
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file can be opened again
    if (file) reporting(() => resume(file));
  };
  find("button", "save").onclick = () => reporting(store);
  work.oninput = () => (isSaved = false);
  addEventListener("beforeunload", (event) => {
    if (!isSaved) event.preventDefault();
  });
});
addEventListener("hashchange", () => location.hash.includes("sheet=") && location.reload());
