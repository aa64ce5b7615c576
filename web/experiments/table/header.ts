// Where a table's names are, and where its data begin.
import { quote } from "../parameters.ts";
import { type Line, refuse } from "./cells.ts";
import { type Grid, filledIn, isWord } from "./grid.ts";
import { isNumber, tidy } from "./numbers.ts";

/** Years, or pandas's 0, 1, 2, which may follow an index with no name. */
function countsUp(cells: string[]): boolean {
  const values = cells.filter((cell) => cell !== "").map(Number);
  const [first = NaN] = values;
  const isLikely =
    first === 0 ? cells.length > 2 || cells[0] === "" : first >= 1900 && first < 2100 && values.length > 1;
  return isLikely && values.every((value, k) => value === first + k);
}

/** Beside numbers, a word such as 3O is a slip and not a name. */
function namesIn(line: Line): number {
  const cells = line.cells.map(tidy);
  return cells.filter((cell) => isWord(cell) && !(/^[-+.]?\d/.test(cell) && cells.some(isNumber))).length;
}

const isUnits = (line: Line) => line.cells.some((cell) => /^[([].*[)\]]$/.test(tidy(cell)));

/** The header is the row above the data that has the most names. `start` is the first line of data. */
export function findHeader(grid: Grid, separator: string): { header: Line | undefined; start: number } {
  const { lines, width, later, numeric } = grid;
  const top = lines.slice(0, 30);
  const leastFilled = Math.min(...later.map(filledIn));
  const firstData = top.findIndex(
    (line) => grid.isData(line) && line.cells.length >= width && filledIn(line) >= leastFilled,
  );
  const above = top.slice(0, firstData).filter((line) => !grid.isData(line) && namesIn(line) > 0);
  const best = above.filter((line) => namesIn(line) === Math.max(...above.map(namesIn)));
  let header =
    width === 1 && numeric.length > 0 ? best.at(-1) : (best.find((line) => !isUnits(line)) ?? best[0]);

  if (
    header?.cells.length === 1 &&
    width === 2 &&
    separator === "," &&
    later.every(({ cells }) => /^-?\d+,\d+$/.test(cells.join()))
  )
    throw refuse(
      `${quote(header.cells.join())} is one name over two columns. If the commas are decimal marks, end each line with a semicolon. If not, name both columns.`,
    );
  if (header && filledIn(header) < (width - 1) / 2) header = undefined;
  const first = top.find((line) => grid.isData(line));
  if (!header && first) {
    const others = later.filter((line) => line !== first).map((line) => grid.numbersIn(line));
    if (countsUp(grid.numbersIn(first)) && !others.some(countsUp)) header = first;
    else if (first.cells.join() === "0,1" && others.flat().every((cell) => /[.,]/.test(cell)))
      throw refuse(
        "The first row, 0 and 1, could be data or the names that pandas gives. Put the columns' names in the first row.",
      );
  }

  let start = header ? lines.indexOf(header) + 1 : 0;
  const isTitle = (line: Line) => {
    const cells = grid.numbersIn(line);
    return header ? !cells.some(isNumber) && cells.some(isWord) : !grid.isData(line) && namesIn(line) > 0;
  };
  while (start < firstData && isTitle(lines[start] as Line)) start++;
  return { header, start };
}
