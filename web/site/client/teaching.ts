// Makes the two links of a practice sheet.
import { find, hashOf } from "./practice.ts";

const form = find("form", "sheet-maker");

function write(): void {
  const exercises = new FormData(form).getAll("exercise") as string[];
  const hash = hashOf({ title: find("input", "sheet-title").value.trim(), exercises });
  find("div", "sheet-links").hidden = exercises.length === 0;
  for (const page of ["sheet", "marking"]) {
    const address = new URL(`${page}/index.html${hash}`, location.href).href;
    find("a", `open-${page}`).href = find("input", `link-${page}`).value = address;
  }
}

form.addEventListener("input", write);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("pageshow", write);
