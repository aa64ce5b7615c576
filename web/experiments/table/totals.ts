// The rows of totals and notes that people put among their data.
import type { Line } from "./cells.ts";
import { type Grid, filledIn, isWord } from "./grid.ts";
import { readingOf, tidy } from "./numbers.ts";

const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt)\s*:?$/i;
/** These may be categories, as a grade of "average" is. */
const SUMMARY =
  /^(mean|average|avg|median|std\.? ?(dev\w*\.?)?|st\.? ?dev|standard deviation|variance|count)\s*:?$/i;
/** These may be names, so they count only beside one of the others. */
const STATISTIC = /^(n|sd|se|var|min(imum)?|max(imum)?|range|\d\d%)\s*:?$/i;
const NOTE = /^(sources?|notes?)\s*:/i;
const MOST = 14;

const has = (line: Line, pattern: RegExp) => line.cells.some((cell) => pattern.test(tidy(cell)));

/** A last row that has no label of its own, and whose numbers are the sums of those above. */
function isSum(grid: Grid, body: Line[]): boolean {
  const last = body.at(-1);
  const labels = (line: Line | undefined) =>
    line?.cells.map(tidy).filter((cell) => isWord(cell) && cell !== "All").length ?? 0;
  if (!last || body.length < 4 || labels(last) > 0 || labels(body.at(-2)) === 0) return false;
  return (["point", "comma"] as const).some((mark) =>
    grid.numeric.every((j) => {
      const total = readingOf(tidy(last.cells[j]))[mark];
      const sum = body.reduce((sofar, { cells }) => sofar + (readingOf(tidy(cells[j]))[mark] || 0), -total);
      return Number.isNaN(total) ? !tidy(last.cells[j]) : Math.abs(sum - total) <= 1e-6 * Math.abs(total);
    }),
  );
}

export function withoutTotals(grid: Grid, lines: Line[]): Line[] {
  const isNote = (line: Line) => {
    const first = tidy(line.cells[0]);
    return (
      NOTE.test(first) ||
      (grid.numeric.length > 0 &&
        filledIn(line) === 1 &&
        isWord(first) &&
        (grid.width > 1 || /\s/.test(first)))
    );
  };
  const isSummary = (line: Line) => {
    const j = line.cells.findIndex((cell) => tidy(cell));
    const label = tidy(line.cells[j]);
    const isCategory = () => lines.some((other) => other !== line && tidy(other.cells[j]) === label);
    return has(line, TOTAL) || (SUMMARY.test(label) && !isCategory());
  };
  const endOf = (isFooter: (line: Line) => boolean) => {
    let end = lines.length;
    while (end > Math.max(1, lines.length - MOST) && isFooter(lines[end - 1] as Line)) end--;
    return end;
  };
  const longest = endOf((line) => isNote(line) || isSummary(line) || STATISTIC.test(tidy(line.cells[0])));
  const body = lines.slice(0, lines.slice(longest).some(isSummary) ? longest : endOf(isNote));
  if (isSum(grid, body)) body.pop();
  // A spreadsheet's subtotals come with a grand total.
  return lines.slice(body.length).some((line) => has(line, /^grand total$/i))
    ? body.filter((line) => !has(line, /. total$/i))
    : body;
}
