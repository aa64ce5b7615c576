import { type TemplateResult, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import {
  type Experiment,
  type Settings,
  isPresetTable,
  parameterForFile,
} from "../experiments/experiment.ts";
import { withCommas } from "../experiments/parameters.ts";
import { Importer } from "../experiments/table/import.ts";
import { writtenColumns } from "../experiments/table/parameters.ts";
import type { Preview } from "../experiments/table/run.ts";
import type { Connect } from "../runtime/connection.ts";
import { textButton } from "./buttons.ts";
import { readText } from "./files.ts";
import type { Form } from "./form.ts";
import { columns, controls } from "./layout.ts";

const NO_TABLE = { table: "", target: "", columns: "", decimal: "auto" };
const MOST_PREVIEWED = 250;
const isUsable = ({ kind }: Preview[number]) => kind === "numbers" || kind === "labels";

/** A student's own files: dropping them, and the panel where a table is pasted and its columns are chosen. */
export class OwnData {
  readonly importer: Importer;
  /** The last table, which a preset may have pushed aside. */
  private kept: Settings | undefined;
  private isShown = false;

  constructor(
    private readonly experiment: Experiment,
    private readonly form: Form,
    connect: Connect,
    private readonly set: (settings: Settings) => void,
  ) {
    this.importer = new Importer(connect);
  }

  readonly dragOver = (event: DragEvent) => {
    if (event.dataTransfer?.types.includes("Files") && this.parameterFor("")) event.preventDefault();
  };

  readonly drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    const name = file && this.parameterFor(file.name);
    if (!name) return;
    event.preventDefault();
    readText(file, (text) => (name === "table" ? this.opened(text) : this.set({ [name]: text })));
  };

  template(): TemplateResult | typeof nothing {
    const { form } = this;
    if (!this.experiment.tableShape || !form.shows("table")) return nothing;
    const table = form.text("table");
    const isOwn = table && !isPresetTable(this.experiment, table);
    if (isOwn) this.kept = Object.fromEntries(Object.keys(NO_TABLE).map((name) => [name, form.text(name)]));
    const { kept } = this;
    const { preview, imported } = table ? this.importer : {};
    const hasError = form.hasErrorIn(Object.keys(NO_TABLE));
    const opens = hasError || (Boolean(isOwn) && !this.isShown);
    this.isShown = Boolean(isOwn);
    const targets = Object.fromEntries((preview ?? []).filter(isUsable).map(({ name }) => [name, name]));
    const choices = preview && [
      form.choice(
        "target",
        {
          "": imported && !form.text("target") ? `Automatic: ${imported.summary.target}` : "Automatic",
          ...targets,
        },
        (target) => this.set({ target, columns: "" }),
      ),
      form.control("decimal"),
    ];
    return html`<details class="own-data" ${ref((details) => opens && details?.setAttribute("open", ""))}>
      <summary>
        ${imported ? `Table: ${withCommas(imported.summary.rows)} rows, to predict ${imported.summary.target}` : "Use your own data"}
      </summary>
      <div class="stack">
        ${columns(
          [controls(form.control("table", { opened: (text) => this.opened(text) }))],
          [
            html`<p class="note">
              Drop a CSV file on this figure, open one, or paste cells from a spreadsheet. It stays on this
              device.
            </p>`,
            controls(choices),
            html`<div class="chips">
              ${table ? textButton("Remove the table", () => this.set(NO_TABLE)) : nothing}
              ${kept && !isOwn ? textButton("Use my table again", () => this.set(kept)) : nothing}
            </div>`,
          ],
          { even: true },
        )}
        ${preview ? this.previewTemplate(preview) : nothing} ${form.errorOf(["columns"])}
        <p class="note" aria-live="polite">${imported?.summary.notes.join(" ")}</p>
      </div>
    </details>`;
  }

  private previewTemplate(all: Preview): TemplateResult {
    const preview = all.slice(0, MOST_PREVIEWED);
    const { target, features = this.namedColumns() } = this.importer.imported?.summary ?? {};
    const heading = (column: Preview[number]) => {
      const { name } = column;
      if (name === target) return html`<b>${name}</b> (target)`;
      const { mostFeatures } = this.importer;
      if (!isUsable(column) || mostFeatures === 0 || !this.form.shows("columns")) return name;
      const toggle = () =>
        this.set({
          columns: writtenColumns(
            features.includes(name)
              ? features.filter((other) => other !== name)
              : [...features, name].slice(-mostFeatures),
          ),
        });
      return html`<label
        ><input type="checkbox" .checked=${live(features.includes(name))} @change=${toggle} /> ${name}</label
      >`;
    };
    return html`<div
      class="scroll"
      tabindex="0"
      role="group"
      aria-label="The first rows. Tick the features to use."
    >
      <table>
        <thead>
          <tr>
            ${preview.map((column) => html`<th scope="col">${heading(column)}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${preview[0]?.cells.map(
            (_, i) =>
              html`<tr>
                ${preview.map(({ cells }) => html`<td>${cells[i]}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
  }

  private namedColumns(): string[] {
    const names = this.importer.preview?.map(({ name }) => name) ?? [];
    return names.filter((name) => `,${this.form.text("columns")},`.includes(`,${writtenColumns([name])},`));
  }

  /** Another table has other columns. Those that a link named are for the file that is opened first. */
  private opened(table: string): void {
    this.set(this.form.text("table") ? { ...NO_TABLE, table } : { table });
  }

  private parameterFor(file: string): string | undefined {
    const name = parameterForFile(this.experiment, file);
    return name && this.form.shows(name) ? name : undefined;
  }
}
