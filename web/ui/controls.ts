import { type TemplateResult, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { type Parameter, type Slider, numberIn } from "../experiments/parameters.ts";
import type { InputError } from "../runtime/input-error.ts";
import { readText } from "./files.ts";
import { typed } from "./format.ts";

export interface SliderOptions {
  /** In place of the declared range. */
  slider?: Slider | undefined;
  mark?: { value: number; label: string } | undefined;
}

export interface Control extends SliderOptions {
  name: string;
  parameter: Parameter;
  text: string;
  error: InputError | undefined;
  set: (text: string) => void;
  /** In place of `set`, for the text of a file. */
  opened?: (text: string) => void;
}

const LOG_POSITIONS = 200;
const valueOf = (event: Event) => (event.target as HTMLInputElement).value;

function box(control: Control): TemplateResult {
  const { name, text, error } = control;
  return html`<input
    type="text"
    id=${name}
    name=${name}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-invalid=${error ? "true" : "false"}
    aria-describedby="${name}-error"
    .value=${live(text)}
    @input=${(event: Event) => {
      control.set(valueOf(event));
    }}
  />`;
}

function fileButton(control: Control): TemplateResult {
  const choose = (event: Event) => {
    const input = event.target as HTMLInputElement;
    readText(input.files?.[0], (text) => (control.opened ?? control.set)(text));
    input.value = "";
  };
  return html`<label class="file"
    >${control.parameter.opensFiles}<input type="file" @change=${choose}
  /></label>`;
}

/** Laying out more text than this would freeze the page. */
const LONGEST_EDITED = 100_000;

function area(control: Control): TemplateResult {
  const { name, text, error } = control;
  const isLong = text.length > LONGEST_EDITED;
  return html`<textarea
    id=${name}
    name=${name}
    rows=${Math.min(Math.max(text.split("\n", 9).length + 1, 3), 9)}
    wrap=${text.includes("\n") ? "off" : "soft"}
    autocapitalize="off"
    spellcheck="false"
    ?readonly=${isLong}
    aria-invalid=${error ? "true" : "false"}
    aria-describedby="${name}-error"
    .value=${live(isLong ? `${text.slice(0, 3000)}\n… The rest is read, but is too long to edit here.` : text)}
    @input=${(event: Event) => control.set(valueOf(event))}
  ></textarea>`;
}

function slider(control: Control, { min, max, step }: Slider): TemplateResult {
  const { parameter, mark } = control;

  const shareOf = (value: number) =>
    step ? (value - min) / (max - min) : Math.log(value / min) / Math.log(max / min);
  const value = numberIn(control.text) ?? NaN;
  const position = step ? value : LOG_POSITIONS * shareOf(value);
  const slide = (event: Event) => {
    const at = Number(valueOf(event));
    const exact = min * (max / min) ** (at / LOG_POSITIONS);
    control.set(step ? String(at) : typed(min >= 1 ? Math.round(exact) : exact));
  };
  const markShare = mark ? shareOf(mark.value) : NaN;
  return html`<span class="track ${mark ? "marked" : ""}">
    <input
      type="range"
      name="${control.name}-slider"
      aria-label="${parameter.label} slider"
      aria-valuetext=${control.text}
      min=${step ? min : 0}
      max=${step ? max : LOG_POSITIONS}
      step=${step ?? 1}
      .value=${live(String(Number.isFinite(position) ? position : 0))}
      @input=${slide}
    />
    ${
      markShare >= 0 && markShare <= 1
        ? html`<span class="mark ${markShare > 0.5 ? "leftwards" : ""}" .style=${`--share: ${markShare}`}
            >${mark?.label}</span
          >`
        : nothing
    }
  </span>`;
}

function select(control: Control): TemplateResult {
  const { name, text } = control;
  const choices = control.parameter.choices ?? {};
  const options = Object.entries(Object.hasOwn(choices, text) ? choices : { [text]: text, ...choices });
  return html`<select
    id=${name}
    name=${name}
    @change=${(event: Event) => {
      control.set(valueOf(event));
    }}
  >
    ${options.map(([value, label]) => html`<option value=${value} .selected=${live(value === text)}>${label}</option>`)}
  </select>`;
}

/** The reason, and for a formula the text around the fault with that character marked. */
export function errorTemplate(error: InputError, text = ""): TemplateResult {
  const at = (error.column ?? 0) - 1;
  if (at < 0 || !text.trim()) return html`${error.reason}`;
  const characters = Array.from(text); // columns count code points
  const between = (from: number, to: number) => characters.slice(Math.max(0, from), to).join("");
  const before = (at > 24 ? "…" : "") + between(at - 24, at);
  const after = between(at + 1, at + 13) + (characters.length > at + 13 ? "…" : "");
  return html`<code>${before}<mark>${characters[at] ?? " "}</mark>${after}</code> Column ${at + 1}:
    ${error.reason}`;
}

export function controlTemplate(control: Control): TemplateResult {
  const { name, parameter, text, error } = control;
  const symbol = parameter.symbol ? html` <i>${parameter.symbol}</i>` : nothing;
  const label = html`<label for=${name} title=${parameter.about}>${parameter.label}${symbol}</label>`;
  const range = control.slider ?? parameter.slider;
  const kind = parameter.control === "text" && range ? "slider" : parameter.control;
  const toggle = (event: Event) => {
    control.set(String((event.target as HTMLInputElement).checked));
  };
  const body = {
    formula: () => html`${label}${box(control)}`,
    text: () => html`${label}${box(control)}`,
    lines: () => html`${label}${parameter.opensFiles ? fileButton(control) : nothing}${area(control)}`,
    slider: () => html`${label}${range && slider(control, range)}${box(control)}`,
    choice: () => html`${label}${select(control)}`,
    switch: () =>
      html`<input
          type="checkbox"
          id=${name}
          name=${name}
          .checked=${live(text === "" || text === "true")}
          @change=${toggle}
        />${label}`,
  }[kind]();
  return html`<div class="control ${kind}">
    ${body}
    <div class="error" id="${name}-error" aria-live="polite">
      ${error ? errorTemplate(error, text) : nothing}
    </div>
  </div>`;
}
