// A linear model's variables and rows, as text.
import { type TemplateResult, html } from "lit";
import type { Excerpt } from "#wasm/linear";
import { domainText } from "../../experiments/linear-program/write.ts";
import { withCommas } from "../../experiments/parameters.ts";
import { pretty } from "../../ui/format.ts";

const MOST_LISTED = 12;

export const precise = (value: number | undefined) => (value === undefined ? "–" : pretty(value, 6));

/** Each variable's sign and kind, as the model was understood. */
export function readAs(excerpt: Excerpt | undefined, count = 0): TemplateResult {
  const listed =
    excerpt?.variables.slice(0, MOST_LISTED).map((variable) => domainText(variable, precise)) ?? [];
  const rest = count > listed.length ? `, and ${withCommas(count - listed.length)} more` : "";
  return html`<p class="note">Read as: ${listed.join(", ")}${rest}.</p>`;
}

export const moreRows = (count: number, shown: number) =>
  count > shown ? html`<p class="note">${withCommas(count - shown)} more are in the CSV.</p>` : "";
