import { type TemplateResult, html } from "lit";

/** One line of working: what it is, and the terms of an equation. A line breaks between terms, where it can. */
export type Line = [name: string, ...terms: unknown[]];

export function workingTemplate(lines: Line[]): TemplateResult {
  return html`<dl class="working">
    ${lines.map(
      ([name, ...terms]) =>
        html`<dt>${name}</dt>
          <dd class="rule">${terms.map((term) => html`<span class="term">${term}</span> `)}</dd>`,
    )}
  </dl>`;
}

/** The first few items, as terms with commas between. */
export function listed(items: string[], most: number): string[] {
  const shown = items.length > most ? [...items.slice(0, most), "…"] : items;
  return items.length === 0 ? ["none"] : shown.map((item, i) => (i + 1 < shown.length ? `${item},` : item));
}

/** A letter with an optional subscript, in italics. */
export function symbol(letter: string, index?: number | string): TemplateResult {
  return index === undefined ? html`<i>${letter}</i>` : html`<i>${letter}</i><sub>${index}</sub>`;
}

/** The first cell of each row is its heading. */
export function tableTemplate(label: string, head: unknown[], rows: unknown[][]): TemplateResult {
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${label}>
    <table>
      <thead>
        <tr>
          ${head.map((cell) => (cell === "" ? html`<td></td>` : html`<th scope="col">${cell}</th>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([name, ...cells]) =>
            html`<tr>
              <th scope="row">${name}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
