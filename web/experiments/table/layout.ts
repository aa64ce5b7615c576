// Which rows of a sheet are its header and its data.
import { withCommas } from "../parameters.ts";
import { counted } from "../messages.ts";
import { type Line, linesOf, refuse } from "./cells.ts";
import { Grid, isWord } from "./grid.ts";
import { findHeader } from "./header.ts";
import { tidy } from "./numbers.ts";
import { TABLE_LIMITS } from "./imported.ts";
import { withoutTotals } from "./totals.ts";

export interface Layout {
  /** Undefined where there is no header. */
  headings: string[] | undefined;
  body: Line[];
  width: number;
  separator: string;
  notes: string[];
}

/** R and pandas print their row names with no heading at all. */
function hasRowNames(body: Line[], width: number): boolean {
  const names = body.map(({ cells }) => tidy(cells[0]));
  const rises = names.every((name, k) => /^\d+$/.test(name) && Number(name) > Number(names[k - 1] ?? -1));
  return (
    body.every(({ cells }) => tidy(cells[width - 1]) !== "") &&
    new Set(names).size === names.length &&
    (rises || names.some(isWord))
  );
}

export function layoutOf(text: string): Layout {
  const { lines, separator } = linesOf(text);
  if (lines.length < 2) throw refuse("There are no rows of data.");
  const grid = new Grid(lines);
  if (grid.width > TABLE_LIMITS.columns || grid.width * (lines.length - 1) > TABLE_LIMITS.cells)
    throw refuse(
      `A table can have at most ${withCommas(TABLE_LIMITS.columns)} columns, and ${withCommas(TABLE_LIMITS.cells)} cells.`,
    );

  const { header, start } = findHeader(grid, separator);
  const isRepeat = ({ cells }: Line) => header?.cells.every((cell, j) => cell === cells[j]);
  const below = lines.slice(start).filter((line) => !isRepeat(line));
  const body = withoutTotals(grid, below);
  if (body.length === 0) throw refuse("There are no rows of data.");
  const [titles, totals] = [start - (header ? 1 : 0), below.length - body.length];
  const notes = [
    ...(titles > 0 ? [`Skipped ${counted(titles, "row")} of titles above the data.`] : []),
    ...(header ? [] : ["No header was found, so the columns are numbered."]),
    ...(totals > 0 ? [`Skipped ${counted(totals, "row")} of totals or notes.`] : []),
  ];

  const headings = header?.cells.map(tidy);
  if (headings?.length === grid.width - 1 && hasRowNames(body, grid.width)) headings.unshift("");
  const width = headings?.length ?? grid.width;
  const long = body.find(
    ({ cells }) => cells.length > width && cells.slice(width).some((cell) => cell.trim()),
  );
  if (long || width > TABLE_LIMITS.columns)
    throw refuse(
      `Row ${long?.number ?? 1} has ${long?.cells.length ?? width} cells, where there are ${counted(Math.min(width, grid.width), "column")}. A cell that holds the separator needs quotes round it.`,
    );
  return { headings, body, width, separator, notes };
}
