// What the simplex method found, row by row and variable by variable.
import { type TemplateResult, html } from "lit";
import { MOST_SHOWN } from "../../experiments/linear-program/model-run.ts";
import type { SimplexResult } from "../../experiments/linear-program/run.ts";
import type { Sheet } from "../../ui/files.ts";
import { tableTemplate } from "../../ui/working.ts";
import { moreRows, precise } from "../parts/model-tables.ts";

type Column = [heading: string, cells: (number | number[])[] | undefined];

function cellText(cell: number | number[] | undefined): string {
  if (!Array.isArray(cell)) return precise(cell);
  const [low, high] = cell.map(precise);
  return low === high ? (low ?? "") : `${low ?? ""} to ${high ?? ""}`;
}

function table(label: string, names: string[], columns: Column[]): TemplateResult | string {
  const present = columns.filter(([, cells]) => cells);
  if (present.length === 0) return "";
  const rows = names
    .slice(0, MOST_SHOWN)
    .map((name, i) => [name, ...present.map(([, cells]) => cellText(cells?.[i]))]);
  return html`${tableTemplate(label, [label, ...present.map(([heading]) => heading)], rows)}${moreRows(names.length, MOST_SHOWN)}`;
}

export function reportTemplate(
  result: SimplexResult,
  whole: number[] | undefined,
  isLast: boolean,
): TemplateResult {
  const when = isLast ? "" : ", at the end";
  return html`${table(`Variable${when}`, result.variables, [
    ["whole", whole],
    [whole ? "relaxed" : "value", result.solution],
    ["all optima", result.solutionIntervals],
    ["ray", result.ray],
    ["reduced cost", result.reducedCosts],
    ["cost range", result.costRanges],
  ])}
  ${table(`Row${when}`, result.constraints, [
    ["slack", result.slacks],
    ["weight in the contradiction", result.certificate],
    ["dual", result.duals],
    ["all duals", result.dualIntervals],
    ["range of the right side", result.rhsRanges],
  ])}`;
}

export function reportSheet(result: SimplexResult, solution: number[] | undefined): Sheet {
  const row =
    (
      kind: string,
      value: number[] | undefined,
      price: number[] | undefined,
      ranges: number[][] | undefined,
      proof: number[] | undefined,
    ) =>
    (name: string, i: number) => [
      kind,
      name,
      value?.[i] ?? "",
      price?.[i] ?? "",
      ...(ranges?.[i] ?? ["", ""]),
      proof?.[i] ?? "",
    ];
  return {
    columns: [
      "kind",
      "name",
      "value",
      "reduced_cost_or_dual",
      "range_from",
      "range_to",
      "ray_or_certificate",
    ],
    rows: [
      ...result.variables.map(row("variable", solution, result.reducedCosts, result.costRanges, result.ray)),
      ...result.constraints.map(
        row("row", result.activities, result.duals, result.rhsRanges, result.certificate),
      ),
    ],
  };
}
