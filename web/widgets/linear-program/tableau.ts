import { type TemplateResult, html } from "lit";
import type { Excerpt, Tableau } from "#wasm/linear";
import { fraction, subscript } from "../../ui/format.ts";
import { type Line, listed } from "../../ui/working.ts";

/** The variables, and then s₁, s₂, … for the slacks. */
function columnNames({ variables, rows }: Excerpt): string[] {
  const own = variables.map(({ name }) => name);
  const letter =
    ["s", "w", "slack"].find((prefix) => !own.some((name) => new RegExp(`^${prefix}_?\\d+$`).test(name))) ??
    "slack ";
  return [...own, ...rows.map((_, i) => letter + subscript(i + 1))];
}

/** `enter` makes a column the next to enter. */
export function tableauTemplate(
  excerpt: Excerpt,
  tableau: Tableau,
  enter: ((column: number) => void) | undefined,
): TemplateResult {
  const names = columnNames(excerpt);
  const { entering, leaving, basic, values } = tableau;
  const heading = (name: string, j: number) =>
    enter && tableau.improving.includes(j)
      ? html`<button type="button" aria-label="Let ${name} enter" @click=${() => enter(j)}>${name}</button>`
      : name;
  const cell = (value: number, j: number, isPivot = false) =>
    html`<td class=${isPivot ? "pivot" : j === entering ? "chosen" : ""}>${fraction(value)}</td>`;
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Tableau">
    <table class="tableau">
      <thead>
        <tr>
          <th scope="col">basic</th>
          ${names.map((name, j) => html`<th scope="col" class=${j === entering ? "chosen" : ""}>${heading(name, j)}</th>`)}
          <th scope="col">value</th>
          <th scope="col">ratio</th>
        </tr>
      </thead>
      <tbody>
        ${basic.map(
          (variable, i) =>
            html`<tr class=${variable === leaving ? "chosen" : ""}>
              <th scope="row">${names[variable]}</th>
              ${tableau.entries[i]?.map((value, j) => cell(value, j, variable === leaving && j === entering))}
              <td>${fraction(values[variable] ?? NaN)}</td>
              <td>${Number.isFinite(tableau.ratios[i]) ? fraction(tableau.ratios[i] ?? NaN) : "–"}</td>
            </tr>`,
        )}
        <tr class="total">
          <th scope="row">${tableau.isInPhaseOne ? "shortfall" : "objective"}</th>
          ${tableau.slopes.map((value, j) => cell(value, j))}
          <td>${fraction(tableau.isInPhaseOne ? tableau.infeasibility : tableau.objective)}</td>
          <td></td>
        </tr>
      </tbody>
    </table>
  </div>`;
}

export function pivotWorking(excerpt: Excerpt, tableau: Tableau): Line[] {
  const names = columnNames(excerpt);
  const { entering, leaving, change, isInPhaseOne } = tableau;
  const subject = isInPhaseOne ? "the shortfall" : "the objective";
  const slacks = excerpt.rows.map(
    ({ name }, i) => `${names[excerpt.variables.length + i] ?? ""} for ${name}`,
  );
  const resting = tableau.values.flatMap((value, j) =>
    value === 0 || tableau.basic.includes(j) ? [] : [`${names[j] ?? ""} = ${fraction(value)}`],
  );
  const stop =
    leaving < 0
      ? ["Nothing stops it."]
      : [
          `It moves by ${fraction(change)},`,
          leaving === entering ? "to its other bound." : `until ${names[leaving] ?? ""} leaves.`,
        ];
  const next =
    entering < 0
      ? [`No column improves ${subject}.`]
      : [
          `${names[entering] ?? ""} enters:`,
          `each unit changes ${subject}`,
          `by ${fraction(tableau.slopes[entering] ?? NaN)}.`,
          ...stop,
        ];
  return [
    [isInPhaseOne ? "Phase 1" : "Next pivot", ...next],
    ["Slacks", ...listed(slacks, 12)],
    ...(resting.length > 0 ? [["At a bound", ...listed(resting, 12)] as Line] : []),
  ];
}
