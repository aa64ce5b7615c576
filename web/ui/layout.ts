import { type TemplateResult, html } from "lit";

/** Side by side, or one above the other on a phone. */
export function columns(left: unknown[], right: unknown[], { even = false } = {}): TemplateResult {
  return html`<div class="columns ${even ? "even" : ""}">
    <div class="stack">${left}</div>
    <div class="stack">${right}</div>
  </div>`;
}

export function controls(...items: unknown[]): TemplateResult {
  return html`<div class="controls">${items}</div>`;
}

/** Small plots of one size, up to three in a row. */
export function multiples(plots: unknown[]): TemplateResult {
  return html`<div class="multiples" .style=${`--count: ${Math.min(plots.length, 3)}`}>${plots}</div>`;
}
