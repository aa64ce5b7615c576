// Which rows of a sheet are its header and its data.
import { counted } from "../runs.ts";
import { quote, withCommas } from "../parameters.ts";
import { type Line, linesOf, refuse, usualWidth } from "./cells.ts";
import { isGap, isNumber, tidy } from "./numbers.ts";
import { TABLE_LIMITS } from "./parameters.ts";

export interface Layout {
  /** Undefined where there is no header. */
  headings: string[] | undefined;
  body: Line[];
  width: number;
  separator: string;
  notes: string[];
}

const SUMMARY = /^((grand |sub)?totals?|sum|summe|gesamt|mean|average)\s*:?$/i;
const filledIn = ({ cells }: Line) => cells.filter((cell) => cell.trim()).length;
const isWord = (cell: string) => !isGap(cell) && !isNumber(cell);

/** Years, or pandas's 0, 1, 2. */
function countsUp(cells: string[]): boolean {
  const values = cells.filter((cell) => cell !== "").map(Number);
  const [first = NaN] = values;
  const isLikely = first === 0 ? values.length > 2 : first >= 1900 && first < 2100 && values.length > 1;
  return isLikely && values.every((value, k) => value === first + k);
}

export function layoutOf(text: string): Layout {
  const { lines, separator } = linesOf(text);
  if (lines.length < 2) throw refuse("There are no rows of data.");
  const sample = lines.slice(0, 300);
  const { width } = usualWidth(sample.map(({ cells }) => cells));
  if (width > TABLE_LIMITS.columns || width * lines.length > TABLE_LIMITS.cells + width)
    throw refuse(
      `A table can have at most ${withCommas(TABLE_LIMITS.columns)} columns, and ${withCommas(TABLE_LIMITS.cells)} cells.`,
    );
  const later = sample.slice(Math.min(sample.length >> 1, 20));
  const numeric = Array.from({ length: width }, (_, j) => j).filter((j) => {
    const cells = later.map(({ cells }) => tidy(cells[j]));
    return cells.filter(isNumber).length > cells.filter(isWord).length;
  });
  const inNumeric = ({ cells }: Line) => numeric.map((j) => tidy(cells[j]));
  const isData = (line: Line) => {
    const cells = inNumeric(line);
    return (
      cells.some(isNumber) &&
      !cells.some(isWord) &&
      (filledIn(line) > 1 || line.cells.length === width) &&
      2 * line.cells.length > width
    );
  };

  // Above the data, the header is the fullest row of names. A title may have a number in it, as in "Year,2024".
  const top = sample.slice(0, 30);
  const firstData = top.findIndex(
    (line) =>
      isData(line) && line.cells.length >= width && filledIn(line) >= Math.min(...later.map(filledIn)),
  );
  const namesIn = (line: Line) => line.cells.map(tidy).filter(isWord).length;
  const above = (numeric.length === 0 || firstData < 0 ? top.slice(0, -1) : top.slice(0, firstData)).filter(
    (line) => numeric.length === 0 || !isData(line),
  );
  const fullest = above.filter(
    (line) => filledIn(line) === Math.max(...above.map(filledIn)) && namesIn(line) > 0,
  );
  const isUnits = (line: Line) => line.cells.map(tidy).some((cell) => /^[([].*[)\]]$/.test(cell));
  let header =
    width === 1 && numeric.length > 0
      ? fullest.at(-1)
      : (fullest.find((line) => !isUnits(line)) ?? fullest[0]);
  if (
    header &&
    width > 1 &&
    header.cells.length === 1 &&
    width === 2 &&
    separator === "," &&
    later.every(({ cells }) => /^-?\d+,\d+$/.test(cells.join()))
  )
    throw refuse(
      `${quote(header.cells.join())} is one name over two columns. If the commas are decimal marks, end each line with a semicolon. If not, name both columns.`,
    );
  if (header && filledIn(header) < (width - 1) / 2) header = undefined;
  const first = top[firstData];
  if (
    !header &&
    first &&
    countsUp(inNumeric(first)) &&
    !later.some((line) => line !== first && countsUp(inNumeric(line)))
  )
    header = first;

  const notes: string[] = [];
  let start = header ? lines.indexOf(header) + 1 : Math.max(top.findIndex(isData), 0);
  while (
    numeric.length > 0 &&
    start < firstData &&
    !inNumeric(lines[start] as Line).some(isNumber) &&
    inNumeric(lines[start] as Line).some(isWord)
  )
    start++;
  if (start > (header ? 1 : 0))
    notes.push(`Skipped ${counted(start - (header ? 1 : 0), "row")} of titles above the data.`);
  if (!header) notes.push("No header was found, so the columns are numbered.");

  const isFooter = (line: Line) =>
    line.cells.some((cell) => SUMMARY.test(tidy(cell))) ||
    (numeric.length > 0 &&
      filledIn(line) === 1 &&
      isWord(tidy(line.cells[0])) &&
      (width > 1 || /\s/.test(tidy(line.cells[0]))));
  let end = lines.length;
  while (end > Math.max(start + 1, lines.length - 10) && isFooter(lines[end - 1] as Line)) end--;
  if (end < lines.length)
    notes.push(`Skipped ${counted(lines.length - end, "row")} of totals or notes at the end.`);
  const body = lines
    .slice(start, end)
    .filter(({ cells }) => numeric.length === 0 || !header?.cells.every((cell, j) => cell === cells[j]));
  if (body.length === 0) throw refuse("There are no rows of data.");

  let headings = header?.cells.map(tidy);
  // R's write.table gives its column of row names no heading at all.
  const hasRowNames =
    headings?.length === width - 1 && body.every(({ cells }) => tidy(cells[width - 1]) !== "");
  if (headings && hasRowNames) {
    const names = body.map(({ cells }) => tidy(cells[0]));
    if (
      new Set(names).size === names.length &&
      (names.some(isWord) ||
        names.every((name, k) => /^\d+$/.test(name) && Number(name) > Number(names[k - 1] ?? 0)))
    )
      headings = ["", ...headings];
  }
  const known = headings?.length ?? width;
  const long = body.find(
    ({ cells }) => cells.length > known && cells.slice(known).some((cell) => cell.trim()),
  );
  if (long)
    throw refuse(
      `Row ${long.number} has ${long.cells.length} cells, where there are ${counted(known, "column")}. A cell that holds the separator needs quotes round it.`,
    );
  return { headings, body, width: known, separator, notes };
}
