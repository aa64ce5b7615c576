import { type TemplateResult, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { unsafeMathML } from "lit/directives/unsafe-mathml.js";
import type { Experiment, Settings } from "../experiments/experiment.ts";
import { InputError } from "../runtime/input-error.ts";
import { textButton } from "./buttons.ts";
import type { Configuration } from "./configuration.ts";
import { type Control, controlTemplate, errorTemplate } from "./controls.ts";

/** Longer markup is slow to lay out and too wide to read. */
const LONGEST_MATHML = 12_000;

/** MathML does not break lines, so the styles shrink a long formula. They need its width in ems. */
function noteWidth(formula: Element | undefined): void {
  if (!(formula instanceof HTMLElement)) return;
  requestAnimationFrame(() =>
    formula.style.setProperty(
      "--ems",
      String(formula.offsetWidth / parseFloat(getComputedStyle(formula).fontSize)),
    ),
  );
}

/** A widget's controls, made from its parameter table, and the error that is on show. */
export class Form {
  error: Error | undefined;
  private errorIsPlaced = false;
  private texts: Settings = {};

  constructor(
    private readonly experiment: Experiment,
    private readonly configuration: Configuration,
    private readonly changed: () => void,
  ) {}

  /** A parameter's control, unless the `controls` attribute leaves it out. */
  control(name: string, options: Partial<Control> = {}): TemplateResult | typeof nothing {
    const parameter = this.experiment.parameters[name];
    if (!parameter || !this.shows(name)) return nothing;
    const error =
      !this.errorIsPlaced && this.error instanceof InputError && this.error.parameter === name
        ? this.error
        : undefined;
    this.errorIsPlaced ||= error !== undefined;
    const set = (text: string) => {
      this.configuration.change({ [name]: text });
      this.changed();
    };
    return controlTemplate({
      name,
      parameter,
      text: this.texts[name] ?? "",
      error,
      set,
      ...options,
    });
  }

  /** A parameter as a choice among values that only the result knows. */
  choice(
    name: string,
    choices: Record<string, string>,
    set?: Control["set"],
  ): TemplateResult | typeof nothing {
    const parameter = this.experiment.parameters[name];
    return parameter
      ? this.control(name, { parameter: { ...parameter, control: "choice", choices }, ...(set && { set }) })
      : nothing;
  }

  /** For parameters that a widget edits in its own way. Their usual controls then leave the error out. */
  errorOf(names: string[]): TemplateResult {
    const { error } = this;
    const isOurs = error instanceof InputError && this.hasErrorIn(names);
    this.errorIsPlaced ||= isOurs;
    return html`<div class="error" aria-live="polite">${isOurs ? error.reason : nothing}</div>`;
  }

  hasErrorIn(names: string[]): boolean {
    return this.error instanceof InputError && names.includes(this.error.parameter);
  }

  text(name: string): string {
    return this.texts[name] ?? "";
  }

  /** A parameter's text as the page, the link or the preset gave it, before the student changed it. */
  original(name: string): string {
    return this.configuration.original[name] ?? "";
  }

  /** Controls that are folded away, unless the page asked for them by name or one has an error. */
  more(names: string[]): TemplateResult {
    const wasPlaced = this.errorIsPlaced;
    const controls = names.map((name) => this.control(name));
    if (this.configuration.controls) return html`${controls}`;
    const hasError = this.errorIsPlaced && !wasPlaced;
    const open = (details: Element | undefined) => hasError && details?.setAttribute("open", "");
    return html`<details class="more" ${ref(open)}>
      <summary>More settings</summary>
      <div class="controls">${controls}</div>
    </details>`;
  }

  /** The formula's box, and the formula as it was understood. `mathML` is printed by C++ from its syntax tree. */
  formula(mathML = "", name = "formula"): TemplateResult {
    const symbol = this.experiment.parameters[name]?.symbol ?? "";
    const typeset =
      mathML && mathML.length < LONGEST_MATHML
        ? keyed(
            mathML,
            html`<span ${ref(noteWidth)}
              ><i>${symbol}</i> = <math displaystyle="true">${unsafeMathML(mathML)}</math></span
            >`,
          )
        : nothing;
    return html`<div class="formula-row">
      ${this.control(name)}
      <div class="typeset" tabindex="0" role="group" aria-label="The formula as it was read">${typeset}</div>
    </div>`;
  }

  /** Puts the presets above a widget's markup, and any error that none of its controls has shown. */
  around(markup: () => TemplateResult, retry: () => void): TemplateResult {
    this.errorIsPlaced = false;
    this.texts = this.configuration.complete;
    const content = markup();
    return html`${this.shows("preset") ? this.presets() : nothing}${this.strayError(retry)}${content}`;
  }

  shows(name: string): boolean {
    return this.configuration.controls?.includes(name) ?? true;
  }

  private strayError(retry: () => void): TemplateResult | typeof nothing {
    const { error } = this;
    if (!error || this.errorIsPlaced) return nothing;
    const content =
      error instanceof InputError
        ? html`<b>${error.parameter.slice(0, 40)}</b>: ${errorTemplate(error, this.texts[error.parameter])}`
        : html`${error.message} ${textButton("Try again", retry)}`;
    return html`<div class="error stray" role="alert">${content}</div>`;
  }

  private presets(): TemplateResult {
    const { presets } = this.experiment;
    const current = this.configuration.preset;
    const choose = (event: Event) => {
      this.configuration.replace({ preset: (event.target as HTMLSelectElement).value });
      this.changed();
    };
    // Every note is laid out in the same cell, so the figure below does not jump when the preset changes.
    return html`<div class="presets">
      <select name="preset" aria-label="Preset" @change=${choose}>
        <option hidden disabled .selected=${live(current === undefined)}>Choose a preset…</option>
        ${Object.entries(presets).map(([name, { label }]) => html`<option value=${name} .selected=${live(name === current)}>${label}</option>`)}
      </select>
      <div class="notes">
        ${Object.entries(presets).map(([name, { note }]) => html`<span class=${name === current ? "" : "unseen"}>${note}</span>`)}
      </div>
    </div>`;
  }
}
