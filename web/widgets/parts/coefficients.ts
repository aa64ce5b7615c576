import { type TemplateResult, html } from "lit";
import { type Imported, coefficientNames } from "../../experiments/table/imported.ts";
import { extent } from "../../ui/axis.ts";
import { pretty } from "../../ui/format.ts";
import type { Panel } from "../../ui/panel.ts";
import type { LegendEntry, Plot } from "../../ui/plot.ts";
import type { Theme } from "../../ui/theme.ts";
import { tableTemplate } from "../../ui/working.ts";

const truthStyle = (theme: Theme): LegendEntry => ({
  label: "truth",
  colour: theme.muted,
  shape: "square",
  width: 0,
  opacity: 0.3,
});

/** The true coefficients as bars, with each fit's as marks. A mark at exactly zero is small. */
export function drawCoefficients(
  panel: Panel,
  theme: Theme,
  truth: number[],
  fits: { style: LegendEntry; values: number[] }[],
): Plot {
  const plot = panel.draw(theme, {
    x: { label: "feature", domain: [0.4, (fits[0]?.values.length ?? 0) + 0.6], whole: true },
    y: {
      label: "coefficient",
      domain: extent([truth, [0], ...fits.map(({ values }) => values)], { room: 0.08 }),
    },
    legend: [...fits.map(({ style }) => style), ...(truth.length > 0 ? [truthStyle(theme)] : [])],
  });
  truth.forEach((value, j) => plot.box([j + 0.6, j + 1.4, 0, value], truthStyle(theme)));
  plot.horizontal(0, { colour: theme.rule, width: 1 });
  fits.forEach(({ style, values }, k) => {
    const points = values.map((value, j) => [j + 1 + 0.36 * (k - (fits.length - 1) / 2), value]);
    plot.marks(
      points.filter(([, value]) => value === 0),
      { ...style, size: 1.5, halo: false },
    );
    plot.marks(
      points.filter(([, value]) => value !== 0),
      style,
    );
  });
  return plot;
}

/** The coefficients of some fits to a student's table, in its own units. */
export function fitsTable(
  imported: Imported | undefined,
  fits: Record<string, number[] | undefined>,
  note: string,
): TemplateResult | "" {
  const rows = coefficientNames(imported)?.map((name, j) => [
    name,
    ...Object.values(fits).map((fit) => (fit?.[j] === undefined ? "–" : pretty(fit[j], 6))),
  ]);
  return rows
    ? html`${tableTemplate("Coefficients", ["", ...Object.keys(fits)], rows)}
        <p class="note">These are in the table's own units. ${note}</p>`
    : "";
}
