// Text to rows of cells, with the separator found from the text.
import Papa from "papaparse";
import { InputError } from "../../runtime/input-error.ts";
import { TABLE_LIMITS } from "./imported.ts";
import { withCommas } from "../parameters.ts";

export interface Line {
  /** From 1, as a spreadsheet numbers its rows. */
  number: number;
  cells: string[];
}

export const refuse = (reason: string) => new InputError("table", reason);

const SAMPLE_ROWS = 200;
const isFilled = (cell: string) => cell.trim() !== "";

/** The most common number of cells in a row, the greater in a tie. */
export function usualWidth(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [[width] = [0]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return width;
}

function split(text: string, delimiter: string, preview = 0) {
  const even = delimiter === " " ? text.replace(/[^\S\n]+/g, " ").replace(/^ | $/gm, "") : text;
  return Papa.parse<string[]>(even, { delimiter, newline: "\n", preview, comments: "# " });
}

/** A comma may be a decimal mark, so it is only the separator where no surer one parts the rows evenly. */
function separatorOf(text: string): string {
  const sample = text.slice(0, 1e6);
  const hasDecimalCommas = /^ *-?\d+,\d+( +-?\d+,\d+)+ *$/m.test(sample.slice(0, 5000));
  const found = ["\t", ";", "|", hasDecimalCommas ? " " : ",", " "].find((mark) => {
    const rows = split(sample, mark, SAMPLE_ROWS).data.filter((row) => row.some(isFilled));
    const parted = rows.filter(({ length }) => length > 1);
    // One column of numbers such as 1 234 is not two.
    const isGrouping =
      mark === " " && parted.every((row) => /^-?\d{1,3}( \d{3})+([.,]\d*)?$/.test(row.join(" ")));
    return !isGrouping && parted.length >= Math.max(Math.min(2, rows.length), rows.length / 2);
  });
  return found ?? ",";
}

export function linesOf(typed: string): { lines: Line[]; separator: string } {
  if (typed.length > TABLE_LIMITS.characters)
    throw refuse(`A table can have at most ${withCommas(TABLE_LIMITS.characters)} characters.`);
  if (typed.includes("\0"))
    throw refuse("This is not plain text. Save the sheet as CSV UTF-8, or copy its cells and paste them.");
  // Excel reads a first line sep=; as the separator.
  const [hint = "", hinted] = /^\uFEFF?"?sep=(.)"?(?=[\r\n])/.exec(typed) ?? [];
  const text = typed
    .slice(hint.length)
    .replace(/^\uFEFF/, "")
    .replace(/\r+\n|\r/g, "\n");
  const separator = hinted ?? separatorOf(text);
  const { data, errors } = split(text, separator, 2 * TABLE_LIMITS.rows + SAMPLE_ROWS);
  const unclosed =
    errors.find(({ code }) => code === "MissingQuotes") ??
    errors.find(({ row = 0 }) => data[row]?.some((cell) => cell.includes("\n")));
  if (unclosed) throw refuse(`Row ${(unclosed.row ?? 0) + 1}: a quotation mark is never closed.`);
  const lines = data
    .map((cells, k) => ({ number: k + 1, cells }))
    .filter(({ cells }) => cells.some(isFilled));
  if (lines.length > TABLE_LIMITS.rows + 1 || data.length >= 2 * TABLE_LIMITS.rows + SAMPLE_ROWS)
    throw refuse(`A table can have at most ${withCommas(TABLE_LIMITS.rows)} rows.`);
  return { lines, separator };
}
