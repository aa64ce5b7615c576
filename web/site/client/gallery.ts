// On a widget's page: the code that embeds it as it is now set up.
import { experimentNamed } from "../../experiments/catalogue.ts";
import { htmlSnippet, iframeSnippet, quartoSnippet } from "../../experiments/snippets.ts";
import type { Host } from "../../ui/element.ts";
import { copy } from "../../ui/files.ts";

const widget = document.querySelector("#widget") as Host;
const form = document.querySelector("form.builder") as HTMLFormElement;
const code = form.querySelector("textarea") as HTMLTextAreaElement;
const notice = form.querySelector("output") as HTMLOutputElement;
const boxes = [...form.querySelectorAll<HTMLInputElement>("[name=control]")];
const experiment = experimentNamed(widget.localName.slice("opt-".length));
const site = new URL("../../", location.href).href;

/** Servers commonly refuse an address that is longer. */
const LONGEST_ADDRESS = 8000;

function write(): void {
  const { settings } = widget;
  const kind = new FormData(form).get("kind");
  code.value =
    kind === "quarto"
      ? quartoSnippet(experiment, settings)
      : kind === "iframe"
        ? iframeSnippet(experiment, settings, site, widget.offsetHeight + 40)
        : htmlSnippet(experiment.name, settings, `${site}optlab.js`);
  const isLocal = !/^https?:\/\/(?!localhost|127\.)/.test(site);
  notice.value =
    kind === "quarto"
      ? "Install the extension first, with: optlab quarto YOUR-PROJECT"
      : kind === "iframe" && code.value.length > LONGEST_ADDRESS
        ? "This is too long for an address. Use the HTML or Quarto form, or less data."
        : isLocal
          ? "This address works only on your computer. Publish the site with “optlab export”, and copy the code from there."
          : "";
}

function chooseControls(): void {
  const chosen = boxes.filter(({ checked }) => checked).map(({ value }) => value);
  if (chosen.length === boxes.length) widget.removeAttribute("controls");
  else widget.setAttribute("controls", chosen.join(","));
  queueMicrotask(write); // after the widget has read it
}

widget.addEventListener("opt-result", write);
form.addEventListener("change", chooseControls);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = (event.submitter as HTMLButtonElement).value;
  if (action === "copy") {
    code.select();
    void copy(code.value).then((copied) => (notice.value = copied ? "Copied." : "It is selected: copy it."));
    return;
  }
  for (const box of boxes) box.checked = action === "all";
  chooseControls();
});
